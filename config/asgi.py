import sys

from config import wsgi
from config.front.app import Front

application = Front(wsgi.application)

# The event loop waits this long for a busy thread, several times for each request that it answers.
sys.setswitchinterval(0.001)
