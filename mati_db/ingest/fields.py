"""The columns that each table takes, and the headers that they go by."""

import re
import unicodedata
from dataclasses import dataclass

PLACE_FACTS = ("name", "category", "latitude", "longitude", "timezone", "is_active", "is_public")


@dataclass(frozen=True)
class Table:
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()

    @property
    def fields(self) -> tuple[str, ...]:
        return self.required + self.optional

    def fields_named(self, header: str, *, rare: bool = False) -> list[str]:
        """The fields that a header could mean: by its usual names, or by the `rare` ones."""
        word = plain(header)
        patterns = _RARE_HEADERS if rare else _HEADERS | _HEADERS_BY_TABLE.get(self.name, {})
        return [name for name in self.fields if word == plain(name) or re.fullmatch(patterns.get(name, "(?!)"), word)]

    def knows(self, header: str) -> list[str]:
        return self.fields_named(header) or self.fields_named(header, rare=True)


TABLES = {
    table.name: table
    for table in (
        Table("checkins", ("user_id", "poi_id", "checked_in_at"), ("time_of_day", "utc_offset_minutes", *PLACE_FACTS)),
        Table("pois", ("poi_id",), (*PLACE_FACTS, "opening_hours", "other_categories", "closed")),
        Table("friendships", ("user_id", "friend_id")),
        Table("base_scores", ("user_id", "poi_id", "score")),
    )
}
ALL_FIELDS = tuple(dict.fromkeys(field for table in TABLES.values() for field in table.fields))

_ID = "(id|key|no|number)"
_USER = f"(user|member|customer|person|visitor|account){_ID}?|uid"
_PLACE = "(poi|place|venue|location|loc|spot|business|item|store|shop)"
_HEADERS = {
    "user_id": _USER,
    "poi_id": f"{_PLACE}{_ID}?|[plv]id",
    "friend_id": f"friend{_ID}?|fid|(user|uid)(id)?[2b](id)?|(to|target|dst)(user|node)?(id)?|followee(id)?",
    "checked_in_at": r"(?!.*(zone|offset)).*(time|date).*|(check(ed)?in|created|visited)(at|on)?(utc|local)?"
    "|when|ts|utc|epoch(s|ms|seconds|millis)?",
    "time_of_day": "(local|utc|checkin|visit)?(time|hour|clock)(utc|local)?",
    "utc_offset_minutes": "(utc|gmt|tz|timezone|zone)?offset(in)?(min|mins|minutes)?",
    "name": f"{_PLACE}name",
    "category": f"{_PLACE}?(category|categories|cat)(name)?|{_PLACE}type",
    "latitude": f"({_PLACE}|geo|gps)?(lat|latitude)(deg|degrees)?",
    "longitude": f"({_PLACE}|geo|gps)?(lon|lng|long|longitude)(deg|degrees)?",
    "timezone": f"{_PLACE}?(timezone|tz|zone)(name|id)?",
    "is_active": "(is)?(active|open)",
    "is_public": "(is)?public",
    "opening_hours": "(osm)?openinghours",
    "other_categories": "(other|alternate|secondary)categories|categoriesalternate",
    "score": "(base)?score|prediction|rating|relevance",
}
_POSITION = f"({_PLACE}|geo|geometry|geocodes|main|position|point|cent(er|re)|coords?|coordinates?)+"
# These count only for a field that no usual name has claimed. They are how catalogues and tracking tools spell theirs.
_RARE_HEADERS = {
    "poi_id": f"(fsq|foursquare|gmap|google|osm|gers|yelp){_PLACE}?id",
    "checked_in_at": "(start(ed)?|arriv(al|ed)|begin)(at)?",
    "name": "names(primary|common)|displayname(text)?",
    "category": f"{_PLACE}?(categories|taxonomy)(primary|main|title|label)|(fsq)?categorylabels|(basic|main|primary)"
    "(category|type)|categoryoftags",
    "latitude": f"{_POSITION}lat(itude)?|latitudeof.*",
    "longitude": f"{_POSITION}(lon|lng|long|longitude)|longitudeof.*",
    "closed": "(is)?(permanently)?closed(at|on|date)?|(date|business|operating)(closed|status)|state|status",
}
_HEADERS_BY_TABLE = {
    # Beside a check-in, "active" and "public" may as well describe the user or the check-in.
    "checkins": {"is_active": f"{_PLACE}(is)?(active|open)", "is_public": f"{_PLACE}(is)?public"},
    "pois": {"poi_id": f"{_HEADERS['poi_id']}|id", "name": f"{_PLACE}name|title"},
    "friendships": {"user_id": f"{_USER}|(user|uid)(id)?[1a](id)?|(from|source|src)(user|node)?(id)?|follower(id)?"},
}


def plain(header: str) -> str:
    """A header without its case, spacing, punctuation, RecBole type, or GeoJSON's or OpenStreetMap's prefix."""
    text = unicodedata.normalize("NFKC", header).casefold().strip()
    return re.sub(r"^(properties\.|tags\.)+|:(token|float)(_seq)?$|[\W_]", "", text)
