web: python -m daily serve --host 0.0.0.0
worker: python -m daily worker
