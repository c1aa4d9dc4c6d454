//! From C++ source to a typed program.
