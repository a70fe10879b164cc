"""The settings. docs/deployment.md lists the environment variables that it reads."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import SimpleLazyObject

from brawlboard import environment
from brawlboard.core import limits
from brawlboard.secret_key import load_secret_key

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries the templates and docs inside the package; a checkout has them at the top.
CONTENT_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()
BACKUP_DIR = DATA_DIR / "backups"

DEBUG = environment.flag("BRAWLBOARD_DEBUG")
# Lazy, so that commands which sign nothing need no data folder.
SECRET_KEY = os.environ.get("BRAWLBOARD_SECRET_KEY") or SimpleLazyObject(load_secret_key)

INSTALLED_APPS = [
    "brawlboard",
    "fighters",
    "games",
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "django_tables2",
    "axes",
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "brawlboard.server.middleware.SecurityHeadersMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "brawlboard.server.middleware.NulMiddleware",
    "brawlboard.server.middleware.BodyLimitMiddleware",  # Ahead of CSRF, which reads the body.
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "brawlboard.server.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "brawlboard.urls"
WSGI_APPLICATION = "brawlboard.wsgi.application"

# Data

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Named here, since those that call them may not import the apps that hold them.
CATALOGUE_LOADER = "fighters.services.load_catalogue"
DEMO_CREATOR = "tournaments.demo.create_demo_events"
EVENTS_USING_FIGHTER = "tournaments.shared.queries.fighters.events_using"
IS_AN_EVENT_RUNNING = "tournaments.shared.queries.running.is_an_event_running"
ONCE = "tournaments.shared.receipts.once"
SALVAGE_MENDER = "tournaments.transfer.salvage.mend_salvaged"
GAME_STAKES = "tournaments.dice_table.services.EventStakes"

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MAX_UPLOAD_BYTES  # BodyLimitMiddleware is stricter.
DATA_UPLOAD_MAX_NUMBER_FIELDS = limits.MAX_FORM_FIELDS

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [CONTENT_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tournaments.templatetags.once"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    # Parts that many scorecards have in common. Each one's key holds all that it shows.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
DJANGO_TABLES2_TEMPLATE = "partials/table.html"

# WhiteNoise serves each app's static folder where it lies, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = PACKAGE_DIR / "static" / "root"  # Icons that browsers ask for unbidden.
WHITENOISE_AUTOREFRESH = DEBUG

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"
USE_TZ = True

# Accounts

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "desk:home"
LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# A whole venue shares one address, so only a name and an address together are locked out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = limits.MAX_LOGIN_FAILURES
AXES_COOLOFF_TIME = timedelta(minutes=limits.LOGIN_PAUSE_MINUTES)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "brawlboard.core.addresses.client_address"
AXES_USERNAME_CALLABLE = "brawlboard.accounts.name_tried"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_VERBOSE = False

# Security

PUBLIC_URL = environment.site_url("BRAWLBOARD_URL")
LAN_URL = environment.site_url("BRAWLBOARD_LAN_URL")  # `serve --lan` sets it for its workers.
BEHIND_HTTPS_PROXY = PUBLIC_URL.startswith("https://")

# A laptop's address changes with each venue, so any host name will do until one is chosen.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_FAILURE_VIEW = "brawlboard.views.problems.stale_form"
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SECURE_REFERRER_POLICY = "strict-origin"  # A private link's path never leaves in a Referer.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

if BEHIND_HTTPS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacting": {
            "class": "brawlboard.core.redaction.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        },
    },
    "filters": {"brief": {"()": "brawlboard.core.redaction.NoTracebackForBadRequests"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "redacting",
            "filters": ["brief"],
        },
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "wakepy": {"level": "ERROR"}},
}
