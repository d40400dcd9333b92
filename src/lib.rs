//! The rules core of hireling, a terminal campaign companion.

pub mod random;

pub mod dice;

pub mod language;
