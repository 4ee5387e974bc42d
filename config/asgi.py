from config import wsgi
from config.front.app import Front

application = Front(wsgi.application)
