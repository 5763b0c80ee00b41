"""gunicorn's settings, as ``daily serve`` runs it."""

from gevent import monkey

# The app is loaded before the workers fork, so that they share the compiled bots. It must find sockets patched.
monkey.patch_all()

wsgi_app = "daily.web.wsgi:app"
preload_app = True
worker_class = "gevent"
worker_connections = 4096
keepalive = 65
graceful_timeout = 3
loglevel = "warning"
control_socket_disable = True


def post_worker_init(_worker: object) -> None:
    import gevent

    from daily.services.housekeeping import keep_house
    from daily.web.wsgi import site

    gevent.spawn(keep_house, site)
