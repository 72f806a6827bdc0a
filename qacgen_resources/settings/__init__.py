"""Settings: the shipped `config/`, overlaid by the user's, validated at load."""

from qacgen_resources.settings.loading import Settings, load_settings

__all__ = ["Settings", "load_settings"]
