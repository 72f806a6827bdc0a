"""The services that several machines share: S3, Postgres and Redis.

Only `environment` and `opening` import without the extra.
"""
