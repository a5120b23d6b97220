//! The `explain` request.
