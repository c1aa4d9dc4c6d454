//! Guesses what a learner meant. Nothing here decides whether a program is valid: it only runs once it is not.

mod names;
mod types;
