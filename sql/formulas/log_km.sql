-- The log of a distance that counts as at least 10 m.
create macro _fit.log_km(km) as ln(case when km < 0.01e0 then 0.01e0 else km end);
