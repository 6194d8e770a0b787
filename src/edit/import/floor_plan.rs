//! A height for each tile of a map, and the few blocks of ground that make up the same shape.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Table, Value};

use super::Error;
use super::draft::{Draft, table};
use crate::edit::arrange::side_word;
use crate::edit::{Kind, number, point, word};
use crate::level::{Material, Side, limits};
use crate::math::Vec3;

/// Metres of ground under the lowest floor.
const DEPTH: f32 = 3.0;

/// What a layer's or a tile's properties say.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Paint {
    pub height: Option<f32>,
    pub material: Option<Material>,
    pub ramp: Option<Side>,
    pub low: Option<f32>,
}

impl Paint {
    /// A `word` that is a material, such as a layer's name, stands for that property.
    pub fn read(mut properties: Table, word: &str) -> Result<Self, toml::de::Error> {
        properties.iter_mut().for_each(|(_, value)| {
            value.as_str().map(str::to_lowercase).into_iter().for_each(|text| *value = text.into())
        });
        let paint: Self = properties.try_into()?;
        Ok(Self { material: paint.material.or(Value::from(word.trim().to_lowercase()).try_into().ok()), ..paint })
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            height: self.height.or(other.height),
            material: self.material.or(other.material),
            ramp: self.ramp.or(other.ramp),
            low: self.low.or(other.low),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Top {
    height: f32,
    material: Material,
    /// The side that it rises toward, and the height of its low end.
    ramp: Option<(Side, f32)>,
}

pub struct FloorPlan {
    /// Metres along a tile's side.
    pub tile: f32,
    /// By row, then column.
    tops: BTreeMap<[i32; 2], Top>,
}

impl FloorPlan {
    pub fn new(tile: f32) -> Self {
        Self { tile, tops: BTreeMap::new() }
    }

    /// Replaces what earlier layers put on a tile. A ramp starts from that, unless it says otherwise.
    pub fn paint(&mut self, [column, row]: [i32; 2], paint: Paint) {
        let (height, material) = (paint.height.unwrap_or_default(), paint.material.unwrap_or_default());
        let under = self.tops.remove(&[row, column]).map(|top| top.height).filter(|&under| under < height);
        let ramp = paint.ramp.map(|side| (side, paint.low.or(under).unwrap_or(height - 1.0)));
        if material != Material::Air {
            self.tops.insert([row, column], Top { height, material, ramp });
        }
    }

    /// The height of the tile at a point, and 0 off the plan.
    pub fn height(&self, at: Vec3) -> f32 {
        let top = self.tops.get(&[at.z, at.x].map(|metres| (metres / self.tile).floor() as i32));
        top.map_or(0.0, |top| top.ramp.map_or(top.height, |(_, low)| (low + top.height) / 2.0))
    }

    pub fn is_empty(&self) -> bool {
        self.tops.is_empty()
    }

    /// Joins like tiles into rectangles, so that a run of ramp tiles is one slope.
    pub fn write(mut self, draft: &mut Draft) -> Result<(), Error> {
        let lows = self.tops.values().map(|top| top.ramp.map_or(top.height, |(_, low)| low));
        let bottom = lows.fold(f32::INFINITY, f32::min) - DEPTH;
        while let Some((&first, &top)) = self.tops.first_key_value() {
            if draft.entries.len() == limits::BLOCKS {
                let remedy = "use larger areas of one height and material";
                return Err(Error::Original(format!("the tiles make over {} blocks; {remedy}", limits::BLOCKS)));
            }
            let mut size = [1, 1];
            let rises_along_z = top.ramp.is_some_and(|(side, _)| side.step()[0] == 0);
            for axis in if rises_along_z { [0, 1] } else { [1, 0] } {
                let beyond = |size: [i32; 2], across: i32| match axis {
                    0 => [first[0] + size[0], first[1] + across],
                    _ => [first[0] + across, first[1] + size[1]],
                };
                while (0..size[1 - axis]).all(|across| self.tops.get(&beyond(size, across)) == Some(&top)) {
                    size[axis] += 1;
                }
            }
            let [[row, column], [rows, columns]] = [first, size];
            for tile in (row..row + rows).flat_map(|row| (column..column + columns).map(move |column| [row, column])) {
                self.tops.remove(&tile);
            }
            let corner =
                |column: i32, y, row: i32| point(Vec3::new(column as f32 * self.tile, y, row as f32 * self.tile));
            let mut keys = table([
                ("from", corner(column, bottom, row)),
                ("to", corner(column + columns, top.height, row + rows)),
                ("material", word(top.material).into()),
            ]);
            if let Some((side, low)) = top.ramp {
                keys.extend(table([("ramp", side_word(side).into()), ("low", number(low))]));
            }
            draft.add(Kind::Ground, &format!("tile {column}, {row}"), keys);
        }
        Ok(())
    }
}
