-- A latitude and longitude as a point on the unit sphere, where distance needs no care at longitude 180.
create macro _fit.position_of(latitude, longitude) as {
    'x': cos(radians(latitude)) * cos(radians(longitude)),
    'y': cos(radians(latitude)) * sin(radians(longitude)),
    'z': sin(radians(latitude))
};
