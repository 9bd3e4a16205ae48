//! Macros that describe plain data. Documentation that they are not given comes from the engine's own.

/// Types whose TypeScript is built in, or written in `src/values.ts`.
macro_rules! from_js {
    ($($type:ty as $name:literal $(* $width:literal)?: |$value:ident| $read:expr),* $(,)?) => {$(
        impl $crate::boundary::FromJs for $type {
            $(const WIDTH: u32 = $width;)?

            fn from_js($value: &wasm_bindgen::JsValue) -> $crate::boundary::Thrown<Self> {
                let read = $read;
                Ok(read)
            }

            #[cfg(test)]
            fn accepted(_: &mut $crate::boundary::Module) -> String {
                $name.to_owned()
            }
        }
    )*};
}

/// As `from_js`.
macro_rules! to_js {
    ($($type:ty as $name:literal: |$it:pat_param| $write:expr),* $(,)?) => {$(
        impl $crate::boundary::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let $it = self;
                $write
            }

            #[cfg(test)]
            fn returned(_: &mut $crate::boundary::Module) -> String {
                $name.to_owned()
            }
        }
    )*};
}

/// Values that Rust only holds and hands back.
macro_rules! opaque {
    ($($type:ident as $name:literal),* $(,)?) => {$(
        pub struct $type(pub wasm_bindgen::JsValue);
        from_js! { $type as $name: |value| Self(value.clone()) }
        to_js! { $type as $name: |it| it.0.clone() }
    )*};
}

/// Functions of the user's.
macro_rules! callbacks {
    ($($type:ident as $name:literal),* $(,)?) => {$(
        pub struct $type(pub wasm_bindgen::JsValue);
        from_js! { $type as $name: |value| $crate::boundary::host::callable(value).map(|()| Self(value.clone()))? }
    )*};
}

macro_rules! names {
    ($($name:ident)*) => { $crate::boundary::Names(concat!($(stringify!($name), " "),*)) };
}

/// Enums without fields, as strings.
macro_rules! words {
    ($($(#[doc = $doc:literal])* $type:ty { $($word:ident),* })*) => {$(
        impl $crate::boundary::FromJs for $type {
            fn from_js(value: &wasm_bindgen::JsValue) -> $crate::boundary::Thrown<Self> {
                Ok([$(Self::$word),*][names!($($word)*).choose(value)?])
            }

            #[cfg(test)]
            fn accepted(module: &mut $crate::boundary::Module) -> String {
                module.words(stringify!($type), &[$(stringify!($word)),*])
            }
        }

        impl $crate::boundary::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let index = [$(Self::$word),*].iter().position(|word| word == self);
                names!($($word)*).word(index.expect("a test finds a word that is not listed") as u32)
            }

            #[cfg(test)]
            fn returned(module: &mut $crate::boundary::Module) -> String {
                <Self as $crate::boundary::FromJs>::accepted(module)
            }
        }
    )*};
}

/// Objects that are read, each as `NameDef`. The fields in brackets make the value, and each of those in braces changes it if it is given:
///
/// - `field` replaces the value's field;
/// - `method: Type` calls that method of a builder;
/// - `name: Type => |value, given| changed` does anything else.
macro_rules! inputs {
    ($(
        $type:ty as $name:literal ($($(#[doc = $first_doc:literal])* $first:ident: $first_type:ty),* $(,)?) = $make:expr
        => { $($(#[doc = $doc:literal])* $field:ident $(: $given:ty $(=> $change:expr)?)?),* $(,)? }
    )*) => {$(
        impl $crate::boundary::FromJs for $type {
            #[allow(unused_mut, reason = "a list of fields may be empty")]
            fn from_js(object: &wasm_bindgen::JsValue) -> $crate::boundary::Thrown<Self> {
                let mut _fields = names!($($first)* $($field)*).pick(object)?;
                $(let $first: $first_type = _fields.take()?;)*
                let mut value: Self = $make;
                $(input_field!(read value, _fields, $field $(: $given $(=> $change)?)?);)*
                Ok(value)
            }

            #[cfg(test)]
            fn accepted(module: &mut $crate::boundary::Module) -> String {
                let members = vec![
                    $($crate::boundary::Member::new(stringify!($first), <$first_type>::accepted(module))
                        .doc(&[$($first_doc),*]),)*
                    $($crate::boundary::Member::new(stringify!($field), input_field!(type module, $field $(: $given)?))
                        .doc(&[$($doc),*])
                        .optional(),)*
                ];
                module.interface(concat!($name, "Def"), stringify!($type), members)
            }
        }
    )*};
}

macro_rules! input_field {
    (read $value:ident, $fields:ident, $field:ident) => {
        if let Some(given) = $fields.given()? {
            $value.$field = given;
        }
    };
    (read $value:ident, $fields:ident, $field:ident: $type:ty) => {
        if let Some(given) = $fields.given::<$type>()? {
            $value = $value.$field(given);
        }
    };
    (read $value:ident, $fields:ident, $field:ident: $type:ty => $change:expr) => {
        $value = $fields.given::<$type>()?.into_iter().fold($value, $change);
    };
    (type $module:ident, $field:ident) => {
        $module.accepted_for(|value: &Self| &value.$field)
    };
    (type $module:ident, $field:ident: $type:ty) => {
        <$type>::accepted($module)
    };
}

/// Objects that are written. `field` is the value's field, `method: Type` is what that method returns, and
/// `name: Type = expression` is anything else.
macro_rules! outputs {
    ($(
        $type:ty as $name:literal |$it:ident|
        { $($(#[doc = $doc:literal])* $field:ident $(: $made:ty $(= $make:expr)?)?),* $(,)? }
    )*) => {$(
        impl $crate::boundary::ToJs for $type {
            #[allow(unused_variables, reason = "a list of fields may be empty")]
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let $it = self;
                names!($($field)*).assemble(vec![$(output_field!(write $it, $field $(: $made $(= $make)?)?)),*])
            }

            #[cfg(test)]
            fn returned(module: &mut $crate::boundary::Module) -> String {
                let members = vec![$(
                    $crate::boundary::Member::new(stringify!($field), output_field!(type module, $field $(: $made)?))
                        .doc(&[$($doc),*])
                ),*];
                module.interface($name, stringify!($type), members)
            }
        }
    )*};
}

macro_rules! output_field {
    (write $it:ident, $field:ident) => {
        $it.$field.to_js()
    };
    (write $it:ident, $field:ident: $type:ty) => {
        <$type>::to_js(&$it.$field())
    };
    (write $it:ident, $field:ident: $type:ty = $make:expr) => {
        <$type>::to_js(&$make)
    };
    (type $module:ident, $field:ident) => {
        $module.returned_for(|value: &Self| &value.$field)
    };
    (type $module:ident, $field:ident: $type:ty) => {
        <$type>::returned($module)
    };
}

/// Structs with public fields, which are read as `NameDef` and written as `Name`.
macro_rules! records {
    ($(
        $type:ty as $name:literal ($($first:ident: $first_type:ty),*) = $make:expr => { $($field:ident),* $(,)? }
        $(+ { $($extra:tt)* })?
    )*) => {$(
        inputs! { $type as $name ($($first: $first_type),*) = $make => { $($field,)* $($($extra)*)? } }
        outputs! { $type as $name |it| { $($first,)* $($field),* } }
    )*};
}

/// Enums that are written as objects with a `type`. Each variant has a pattern, and then its name and its fields.
macro_rules! variants {
    ($($type:ty as $name:literal { $($pattern:pat => $variant:ident { $($field:ident: $made:ty),* },)* })*) => {$(
        impl $crate::boundary::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let (name, fields) = match *self {
                    $($pattern => (names!($variant), names!($($field)*).assemble(vec![$(<$made>::to_js(&$field)),*])),)*
                    _ => unreachable!("a test finds a variant that is not listed"),
                };
                $crate::boundary::host::tagged(name.word(0), fields)
            }

            #[cfg(test)]
            fn returned(module: &mut $crate::boundary::Module) -> String {
                let variants = vec![$((
                    stringify!($variant),
                    vec![$($crate::boundary::Member::new(stringify!($field), <$made>::returned(module))),*],
                )),*];
                module.variants($name, stringify!($type), variants)
            }
        }
    )*};
}
