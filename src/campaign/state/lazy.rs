//! A large part of the state that need not be parsed until it is wanted.

use std::fmt;
use std::ops::Deref;
use std::panic::UnwindSafe;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

type Parser<T> = Box<dyn FnOnce() -> Arc<T> + Send + UnwindSafe>;

/// It stands in for an `Arc`. Its copies share the one parsing.
#[derive(Clone)]
pub(crate) enum Lazy<T> {
    Ready(Arc<T>),
    Stored(Arc<LazyLock<Arc<T>, Parser<T>>>),
}

impl<T: Clone> Lazy<T> {
    pub fn stored(parse: impl FnOnce() -> T + Send + UnwindSafe + 'static) -> Self {
        Self::Stored(Arc::new(LazyLock::new(Box::new(|| Arc::new(parse())))))
    }

    pub fn load(&self) {
        _ = &**self;
    }

    /// Like `Arc::make_mut`.
    pub fn to_mut(&mut self) -> &mut T {
        match self {
            Self::Ready(value) => Arc::make_mut(value),
            Self::Stored(stored) => {
                *self = Self::Ready(Arc::clone(LazyLock::force(stored)));
                self.to_mut()
            }
        }
    }
}

impl<T> Deref for Lazy<T> {
    type Target = Arc<T>;

    fn deref(&self) -> &Arc<T> {
        match self {
            Self::Ready(value) => value,
            Self::Stored(stored) => stored,
        }
    }
}

impl<T> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self::Ready(Arc::new(value))
    }
}

impl<T: Default> Default for Lazy<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Eq> PartialEq for Lazy<T> {
    fn eq(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Stored(one), Self::Stored(two)) if Arc::ptr_eq(one, two))
            || **self == **other
    }
}

impl<T: Eq> Eq for Lazy<T> {}

impl<T: fmt::Debug> fmt::Debug for Lazy<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Serialize> Serialize for Lazy<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Lazy<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::from)
    }
}
