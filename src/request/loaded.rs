//! The `loaded` request.
