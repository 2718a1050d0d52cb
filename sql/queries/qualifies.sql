-- Whether a place passes a request's filters. The two bands are a cheap test that spares most places the distance.
create macro _fit.qualifies(request, place) as (
    place.is_active
    and (request.radius_km is null or case
        when abs(place.latitude - request.near_lat) * 111 > request.radius_km then false
        when
            (180 - abs(180 - abs(place.longitude - request.near_lon))) * 70
            * (1 - greatest(abs(place.latitude), abs(request.near_lat)) / 90) > request.radius_km
            then false
        else _fit.km(
            _fit.position_of(place.latitude, place.longitude), _fit.position_of(request.near_lat, request.near_lon)
        ) <= request.radius_km
    end)
    and (request.categories is null or list_contains(request.categories, lower(place.category)))
    and (request.only_pois is null or list_contains(request.only_pois, place.poi_id))
    and (request.exclude_pois is null or not list_contains(request.exclude_pois, place.poi_id))
);
