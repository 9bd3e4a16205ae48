//! Turns serde's thirty-odd calls into three: enter a part, see a leaf, leave the part.

use std::fmt::Error;

use serde::ser::{self, Serialize, Serializer};

/// The way from a value to one of its parts.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// The whole of a struct of this name.
    Struct(&'static str),
    Field(&'static str),
    Index(usize),
    /// A map's key, and then its value.
    Key,
    Value,
}

#[derive(Clone, Copy)]
pub(super) enum Leaf<'a> {
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    WideSigned(i128),
    WideUnsigned(u128),
    F32(f32),
    F64(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// Comes before what an `Option` holds.
    IsSome(bool),
    /// Comes before the variant's fields.
    Variant(u32, &'static str),
    /// Comes after the items of a list or a map.
    Length(usize),
}

pub(super) trait Visitor {
    fn leaf(&mut self, leaf: Leaf<'_>);
    fn enter(&mut self, _: Part) {}
    fn leave(&mut self) {}
}

pub(super) struct Walk<V>(pub V);

impl<V: Visitor> Walk<V> {
    #[inline(always)]
    fn part(&mut self, part: Part, value: &(impl Serialize + ?Sized)) -> Result<(), Error> {
        self.0.enter(part);
        let outcome = value.serialize(&mut *self);
        self.0.leave();
        outcome
    }

    #[inline(always)]
    fn items(&mut self) -> Result<Items<'_, V>, Error> {
        Ok(Items { walk: self, count: 0 })
    }
}

macro_rules! leaves {
    ($($method:ident($type:ty) => $leaf:ident,)*) => {$(
        #[inline(always)]
        fn $method(self, value: $type) -> Result<(), Error> {
            self.0.leaf(Leaf::$leaf(value.into()));
            Ok(())
        }
    )*};
}

type Name = &'static str;

impl<'a, V: Visitor> Serializer for &'a mut Walk<V> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Items<'a, V>;
    type SerializeTuple = Items<'a, V>;
    type SerializeTupleStruct = Items<'a, V>;
    type SerializeTupleVariant = Items<'a, V>;
    type SerializeMap = Items<'a, V>;
    type SerializeStruct = Items<'a, V>;
    type SerializeStructVariant = Items<'a, V>;

    leaves! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Signed, serialize_i16(i16) => Signed, serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed, serialize_i128(i128) => WideSigned,
        serialize_u8(u8) => Unsigned, serialize_u16(u16) => Unsigned, serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned, serialize_u128(u128) => WideUnsigned,
        serialize_f32(f32) => F32, serialize_f64(f64) => F64,
        serialize_str(&str) => Text, serialize_bytes(&[u8]) => Bytes,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_char(self, character: char) -> Result<(), Error> {
        self.serialize_str(character.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.0.leaf(Leaf::IsSome(false));
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.0.leaf(Leaf::IsSome(true));
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Result<(), Error> {
        Ok(())
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: Name, index: u32, variant: Name) -> Result<(), Error> {
        self.0.leaf(Leaf::Variant(index, variant));
        Ok(())
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Result<(), Error> {
        self.part(Part::Struct(name), value)
    }

    fn serialize_newtype_variant<T>(self, _: Name, index: u32, variant: Name, value: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        self.0.leaf(Leaf::Variant(index, variant));
        self.part(Part::Field(variant), value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Items<'a, V>, Error> {
        self.items()
    }

    fn serialize_tuple(self, _: usize) -> Result<Items<'a, V>, Error> {
        self.items()
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Items<'a, V>, Error> {
        self.items()
    }

    fn serialize_tuple_struct(self, name: Name, length: usize) -> Result<Items<'a, V>, Error> {
        self.serialize_struct(name, length)
    }

    fn serialize_tuple_variant(self, name: Name, index: u32, variant: Name, n: usize) -> Result<Items<'a, V>, Error> {
        self.serialize_struct_variant(name, index, variant, n)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Items<'a, V>, Error> {
        self.0.enter(Part::Struct(name));
        self.items()
    }

    fn serialize_struct_variant(self, name: Name, index: u32, variant: Name, n: usize) -> Result<Items<'a, V>, Error> {
        self.0.leaf(Leaf::Variant(index, variant));
        self.serialize_struct(name, n)
    }
}

/// The parts of one list, map, tuple or struct.
pub(super) struct Items<'a, V> {
    walk: &'a mut Walk<V>,
    count: usize,
}

/// Each line gives a trait, its methods with the part that each enters, and what its end does.
macro_rules! compounds {
    ($items:ident; $($trait:ident { $($method:ident($($name:ident)?) => $part:expr,)* } $end:expr;)*) => {$(
        impl<V: Visitor> ser::$trait for Items<'_, V> {
            type Ok = ();
            type Error = Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Result<(), Error> {
                let $items = self;
                let outcome = $items.walk.part($part, value);
                $items.count += 1;
                outcome
            })*

            #[inline(always)]
            fn end(self) -> Result<(), Error> {
                let $items = self;
                $end;
                Ok(())
            }
        }
    )*};
}

compounds! {
    items;
    SerializeSeq { serialize_element() => Part::Index(items.count), } items.walk.0.leaf(Leaf::Length(items.count));
    SerializeMap { serialize_key() => Part::Key, serialize_value() => Part::Value, }
        items.walk.0.leaf(Leaf::Length(items.count));
    SerializeTuple { serialize_element() => Part::Index(items.count), } _ = items;
    SerializeTupleStruct { serialize_field() => Part::Index(items.count), } items.walk.0.leave();
    SerializeTupleVariant { serialize_field() => Part::Index(items.count), } items.walk.0.leave();
    SerializeStruct { serialize_field(name) => Part::Field(name), } items.walk.0.leave();
    SerializeStructVariant { serialize_field(name) => Part::Field(name), } items.walk.0.leave();
}
