"""mati_db: a time-aware place recommender that lives in one DuckDB file."""
