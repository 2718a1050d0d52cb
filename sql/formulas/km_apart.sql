-- Great-circle distance by the haversine, for live coordinates. A fit's inner loops use stored positions and `km`.
create macro _fit.km_apart(latitude_a, longitude_a, latitude_b, longitude_b) as 12742e0
* asin(0.9999999999999996e0 * sqrt(
    pow(sin(radians(latitude_a - latitude_b) / 2e0), 2e0)
    + cos(radians(latitude_a)) * cos(radians(latitude_b)) * pow(sin(radians(longitude_a - longitude_b) / 2e0), 2e0)
));
