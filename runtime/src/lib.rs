//! The standard headers that glassc carries inside its binary.
