-- Whether a point lies in a box around a circle. The box takes every longitude if the circle may hold a pole.
create macro _fit.may_be_within(latitude, longitude, centre_lat, centre_lon, radius_km) as coalesce(
    abs(latitude - centre_lat) * 111e0 <= radius_km
    and (180e0 - abs(180e0 - abs(longitude - centre_lon)))
    * cos(radians(least(abs(centre_lat) + radius_km / 111e0, 90e0))) * 69e0 <= radius_km,
    false
);
