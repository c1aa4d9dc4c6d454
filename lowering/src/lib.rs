//! The transformations of the C++ object model, from a typed program to structured C.

pub mod ir;
pub mod mangle;
pub mod rtti;
pub mod vtable;
