//! Keeps a number of YAML as it is written. The version `1.10` is text, since as a number it would print as 1.1.

use std::fmt;

use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::Value;

/// Makes text of each number in `value` that would not print as it stands in `yaml`, which it was read from.
pub(super) fn keep_digits(value: &mut Value, yaml: &str) {
    // Any fault in the text has been reported by the first reading.
    let _ = serde_saphyr::with_deserializer_from_str(yaml, |it| AsWritten(value).deserialize(it));
}

struct AsWritten<'a>(&'a mut Value);

impl<'de> DeserializeSeed<'de> for AsWritten<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        match self.0 {
            Value::Array(_) | Value::Object(_) => return parser.deserialize_any(self),
            Value::Number(number) => {
                let (printed, written) = (number.to_string(), String::deserialize(parser)?);
                if written != printed {
                    *self.0 = written.into();
                }
            }
            _ => return IgnoredAny::deserialize(parser).map(drop),
        }
        Ok(())
    }
}

impl<'de> Visitor<'de> for AsWritten<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or a table")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for item in self.0.as_array_mut().into_iter().flatten() {
            list.next_element_seed(AsWritten(item))?;
        }
        list.next_element::<IgnoredAny>().map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            map.next_value_seed(AsWritten(self.0.get_mut(key).unwrap_or(&mut Value::Null)))?;
        }
        Ok(())
    }
}
