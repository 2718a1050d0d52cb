"""The mathematics of docs/model.md in slow, plain Python, with logs to compare it on. Only `fitted` uses mati_db."""
