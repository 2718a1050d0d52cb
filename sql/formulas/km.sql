-- Great-circle distance between two positions, from their chord. The factor keeps antipodes inside asin's domain.
create macro _fit.km(a, b) as 12742e0 * asin(
    0.4999999999999998e0 * sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z))
);
