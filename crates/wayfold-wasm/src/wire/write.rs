//! Writing a value to the wire, in the shape that `serde_json` would give it.

use std::fmt;

use serde::ser::{self, Impossible, Serialize, Serializer};

use super::{END, FALSE, LIST, NULL, OBJECT, TEXT, TRUE};

/// Adds `value` to `numbers`.
pub fn write(value: &impl Serialize, numbers: &mut Vec<f64>) {
    let Ok(()) = value.serialize(&mut Writer(numbers));
}

struct Writer<'a>(&'a mut Vec<f64>);

/// Having no values, it leaves no code for errors in what `serde` derives.
#[derive(Debug)]
enum Never {}

impl fmt::Display for Never {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Never {}

impl ser::Error for Never {
    fn custom<T: fmt::Display>(_: T) -> Self {
        unreachable!("an answer is plain data")
    }
}

type Done = Result<(), Never>;

impl Writer<'_> {
    #[inline(never)]
    fn tag(&mut self, tag: u8) -> Done {
        self.0.extend_from_slice(&[f64::NAN, tag.into()]);
        Ok(())
    }
}

macro_rules! numbers {
    ($($method:ident($type:ty))*) => {$(
        fn $method(self, value: $type) -> Done {
            self.serialize_f64(value as f64)
        }
    )*};
}

macro_rules! opening {
    ($($tag:ident: $method:ident($($input:ty),*);)*) => {$(
        fn $method(self, $(_: $input),*) -> Result<Self, Never> {
            self.tag($tag).map(|()| self)
        }
    )*};
}

impl Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeTupleStruct = Impossible<(), Never>;
    type SerializeTupleVariant = Impossible<(), Never>;
    type SerializeStructVariant = Impossible<(), Never>;

    numbers! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_f32(f32)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
    }

    opening! {
        LIST: serialize_seq(Option<usize>);
        LIST: serialize_tuple(usize);
        OBJECT: serialize_map(Option<usize>);
        OBJECT: serialize_struct(&'static str, usize);
    }

    #[inline(never)]
    fn serialize_f64(self, value: f64) -> Done {
        if !value.is_finite() {
            return self.tag(NULL);
        }
        self.0.push(value);
        Ok(())
    }

    #[inline(never)]
    fn serialize_str(self, text: &str) -> Done {
        self.tag(TEXT)?;
        let start = self.0.len();
        self.0.push(0.0);
        text.encode_utf16().for_each(|unit| self.0.push(unit.into()));
        self.0[start] = (self.0.len() - start - 1) as f64;
        Ok(())
    }

    fn serialize_bool(self, value: bool) -> Done {
        self.tag(if value { TRUE } else { FALSE })
    }

    fn serialize_char(self, letter: char) -> Done {
        self.serialize_str(letter.encode_utf8(&mut [0; 4]))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Done {
        self.tag(NULL)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        self.tag(NULL)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Done {
        self.tag(NULL)
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Done {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        self.collect_map([(variant, value)])
    }

    fn serialize_tuple_struct(
        self,
        name: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleStruct, Never> {
        unreachable!("no answer has a {name}")
    }

    fn serialize_tuple_variant(
        self,
        name: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeTupleVariant, Never> {
        unreachable!("no answer has a {name}")
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Result<Self::SerializeStructVariant, Never> {
        unreachable!("no answer has a {name}")
    }
}

/// Each part is written as it comes, after its key if it has one.
macro_rules! compound {
    ($($trait:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl ser::$trait for &mut Writer<'_> {
            type Ok = ();
            type Error = Never;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Done {
                $(self.serialize_str($key)?;)?
                value.serialize(&mut **self)
            })*

            fn end(self) -> Done {
                self.tag(END)
            }
        }
    )*};
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(key) }
}
