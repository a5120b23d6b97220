//! What a page needs in order to show results inside itself.
