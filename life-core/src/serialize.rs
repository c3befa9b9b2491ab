//! The plain types as `serde` sees them, with the feature `serde`: where there is one, the text that people write.

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Int, Pattern, Rule, Topology};

macro_rules! as_text {
    ($($type:ty: $form:literal;)*) => {$(
        #[doc = $form]
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_text! {
    Int: "Its digits in a string, since few formats have numbers of any size.";
    Rule: "Its canonical spelling, such as `B36/S23`.";
    Pattern: "The text that it displays as: RLE, or macrocell if it is huge.";
}

/// Golly's suffix, such as `:T30,20`, which is empty for the plane. That cannot spell a side of 0.
impl Serialize for Topology {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.has_no_cells() {
            return Err(S::Error::custom("a grid with a side of 0 would be read back as infinite"));
        }
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Topology {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board")]
struct Drawn {
    width: usize,
    rows: Vec<String>,
}

/// Its `width`, and its `rows` drawn with `.` and `O`.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Drawn { width: self.width(), rows: self.to_string().lines().map(String::from).collect() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Drawn { width, rows } = Drawn::deserialize(deserializer)?;
        let is_row = |row: &String| row.len() == width && row.bytes().all(|cell| b".O".contains(&cell));
        if let Some(y) = rows.iter().position(|row| !is_row(row)) {
            return Err(D::Error::custom(format!("row {y} is not {width} cells, each `.` or `O`")));
        }
        let mut board = Self::try_new(width, rows.len(), u64::MAX).map_err(D::Error::custom)?;
        for (y, row) in rows.iter().enumerate() {
            row.match_indices('O').for_each(|(x, _)| board.set(x, y, true));
        }
        Ok(board)
    }
}

#[cfg(test)]
mod tests {
    use life_macros::{board, pattern};
    use serde::de::DeserializeOwned;

    use super::*;
    use crate::{Edges, Rect, Symmetry};

    #[track_caller]
    fn assert_json<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T, json: &str) {
        assert_eq!(serde_json::to_string(&value).unwrap(), json);
        assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
    }

    #[test]
    fn each_type_comes_back_from_its_json() {
        assert_json(board![.O.; OO.], r#"{"width":3,"rows":[".O.","OO."]}"#);
        assert_json(
            [Board::new(5, 0), Board::new(0, 1)],
            r#"[{"width":5,"rows":[]},{"width":0,"rows":[""]}]"#,
        );
        assert_json(
            pattern!("#CXRLE Gen=2\n3o!"),
            r##""#CXRLE Pos=0,0 Gen=2\nx = 3, y = 1, rule = B3/S23\n3o!\n""##,
        );
        assert_json((Rule::LIFE, Topology::torus(3, 2), Topology::PLANE), r#"["B3/S23",":T3,2",""]"#);
        assert_json(
            Rect::new(-1, 2, 3, Int::power_of_two(70)),
            r#"{"x":"-1","y":"2","width":"3","height":"1180591620717411303424"}"#,
        );
        assert_json((Edges::Wrap, Symmetry::RotateHalf), r#"["wrap","rotate-half"]"#);
    }

    #[test]
    fn what_would_not_come_back_is_refused() {
        assert!(serde_json::to_string(&Topology::walled(0, 4)).is_err());
        for json in [
            r#"{"width":2,"rows":["O"]}"#,
            r#"{"width":1,"rows":["x"]}"#,
            r#"{"width":99999999999,"rows":[]}"#,
        ] {
            assert!(serde_json::from_str::<Board>(json).is_err(), "{json}");
        }
    }
}
