-- Whether a place passes a request's filters. The box is a cheap test that spares most places the distance.
create macro _fit.qualifies(request, place) as case
    when place.latitude not between request.south and request.north then false
    when place.longitude not between request.west and request.east then false
    else
        place.is_active
        and (request.categories is null or list_contains(request.categories, lower(place.category)))
        and (request.only_pois is null or list_contains(request.only_pois, place.poi_id))
        and (request.exclude_pois is null or not list_contains(request.exclude_pois, place.poi_id))
        and (
            request.radius_km is null
            or _fit.km_apart(place.latitude, place.longitude, request.near_lat, request.near_lon) <= request.radius_km
        )
end;
