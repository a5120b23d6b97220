//! The `solve` request.
