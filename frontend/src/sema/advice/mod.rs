//! Guesses what a learner meant. Nothing here decides whether a program is valid: it only runs once it is not.

mod classes;
mod library;
mod names;
mod types;
