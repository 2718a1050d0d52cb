-- A friend's weight in S: η for friends in common, the rest for places in common (Ye et al.).
create macro _fit.social(eta, friend_jaccard, place_jaccard) as eta * friend_jaccard + (1 - eta) * place_jaccard;
