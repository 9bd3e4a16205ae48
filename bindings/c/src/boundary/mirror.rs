//! Carries values between the header's types and the engine's, and checks each enum and flag on the way in.

use std::marker::PhantomData;

use super::name_of;
use crate::status::{Failure, Outcome};

/// Makes pointer types copyable and null by default, whatever they point to.
macro_rules! pointer_traits {
    ($($name:ident),*) => {$(
        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Copy for $name<T> {}

        impl<T> Default for $name<T> {
            fn default() -> Self {
                Self(Default::default())
            }
        }
    )*};
}

/// A type of the header that holds just what one of the engine's does.
pub trait Mirror: Sized {
    type Engine;

    fn import(self) -> Outcome<Self::Engine>;
    fn export(engine: Self::Engine) -> Self;
}

/// Imports a field, or returns a failure that names it.
macro_rules! field {
    ($record:ident.$field:ident) => {
        $record.$field.import().map_err(|it| it.within(stringify!($field)))?
    };
}

/// The place in one of the engine's structs for a field: the one that is given, or else that of the same name.
macro_rules! place {
    ($engine:ident, $field:ident) => { $engine.$field };
    ($engine:ident, $field:ident, $($path:ident).+) => { $engine.$($path).+ };
}

/// Mirrors a struct field by field, starting from `$default`. `with` gives the fields that the engine's lacks.
macro_rules! mirror {
    (
        $name:ident = $engine:ty { $($field:ident $(: $($path:ident).+)?),* }
        from $default:expr $(, with $($own:ident: $value:expr),*)?
    ) => {
        impl $name {
            /// Sets the fields that it has, and leaves the others.
            pub fn write_to(self, _engine: &mut $engine) -> Outcome {
                $(place!(_engine, $field $(, $($path).+)?) = field!(self.$field);)*
                Ok(())
            }
        }

        impl $crate::boundary::Mirror for $name {
            type Engine = $engine;

            fn import(self) -> Outcome<$engine> {
                let mut engine = $default;
                self.write_to(&mut engine).map(|()| engine)
            }

            fn export(_engine: $engine) -> Self {
                Self { $($($own: $value,)*)? $($field: Mirror::export(place!(_engine, $field $(, $($path).+)?))),* }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::export($default)
            }
        }
    };
}

/// An enum of the header, as an integer that may hold anything. The enums themselves are not `Copy`, which keeps them
/// out of the structs that C fills in.
#[repr(transparent)]
pub struct Tag<T>(u32, PhantomData<T>);

impl<T> Clone for Tag<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Tag<T> {}

impl<T> Default for Tag<T> {
    fn default() -> Self {
        Self::from_number(0)
    }
}

impl<T> Tag<T> {
    pub const fn from_number(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub const fn number(self) -> u32 {
        self.0
    }
}

/// An enum of the header.
pub trait Choice: Sized {
    fn from_number(number: u32) -> Option<Self>;
    fn tag(self) -> Tag<Self>;
}

impl<T: Choice> Tag<T> {
    pub fn get(self) -> Outcome<T> {
        T::from_number(self.0).ok_or_else(|| Failure::argument(format!("{} is not an {}", self.0, name_of::<T>())))
    }
}

/// Lists an enum's variants. With `= Engine`, it mirrors one that has the same.
macro_rules! choice {
    ($name:ident { $($variant:ident),* }) => {
        impl $crate::boundary::Choice for $name {
            fn from_number(number: u32) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find_map(|it| match it {
                    $(Self::$variant => (number == Self::$variant as u32).then_some(it),)*
                })
            }

            fn tag(self) -> Tag<Self> {
                Tag::from_number(self as u32)
            }
        }
    };
    ($name:ident = $engine:ident { $($variant:ident),* }) => {
        choice!($name { $($variant),* });

        impl $crate::boundary::Mirror for Tag<$name> {
            type Engine = $engine;

            fn import(self) -> Outcome<$engine> {
                Ok(match self.get()? { $($name::$variant => $engine::$variant),* })
            }

            fn export(engine: $engine) -> Self {
                #[allow(unreachable_patterns, reason = "some of the engine's enums cannot grow")]
                match engine {
                    $($engine::$variant => $name::$variant.tag(),)*
                    _ => unreachable!("a test finds a variant that is not listed"),
                }
            }
        }
    };
}

/// Mirrors types that convert both ways and cannot be wrong.
macro_rules! plain_mirrors {
    ($($name:ty = $engine:ty),*) => {$(
        impl $crate::boundary::Mirror for $name {
            type Engine = $engine;

            fn import(self) -> Outcome<$engine> {
                Ok(Into::into(self))
            }

            fn export(engine: $engine) -> Self {
                Into::into(engine)
            }
        }
    )*};
}

plain_mirrors!(u16 = u16, u32 = u32, f32 = f32);

impl<T: Mirror, const N: usize> Mirror for [T; N] {
    type Engine = [T::Engine; N];

    fn import(self) -> Outcome<Self::Engine> {
        let items = self.into_iter().map(T::import).collect::<Outcome<Vec<_>>>()?;
        Ok(items.try_into().ok().expect("there are as many as before"))
    }

    fn export(engine: Self::Engine) -> Self {
        engine.map(T::export)
    }
}
