//! The lowered program as C, object layouts and the explaining page.
