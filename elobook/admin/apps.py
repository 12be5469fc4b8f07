from django.contrib.admin.apps import SimpleAdminConfig


class RegistryAdminConfig(SimpleAdminConfig):
    """No autodiscovery: `urls` loads the admin's pages, so commands start without them."""

    default_site = "elobook.admin.site.RegistryAdminSite"
