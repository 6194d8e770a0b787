//! Tiled maps as floor plans.

use sarsen::edit::import::Format;
use sarsen::ground::Ground;
use sarsen::level::{Material, PropShape};
use sarsen::math::Vec3;

use super::{Folder, assert_won};

const TILESET: &str = r#"<tileset name="land" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="land.png" width="64" height="16"/>
 <tile id="1" type="Ice"/>
 <tile id="2"><properties><property name="Ramp" value="-Z"/></properties></tile>
</tileset>"#;

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="8" tilewidth="16" tileheight="16">
 <properties><property name="tile_size" type="int" value="4"/></properties>
 <tileset firstgid="1" source="../sets/land.tsx"/>
 <layer id="1" name="Floor" width="4" height="8"><data encoding="csv">
1,1,1,1, 1,1,1,1, 1,1,1,1, 1,1,1,1, 1,1,1,1, 2,1,1,0, 1,1,1,1, 1,1,1,1
 </data></layer>
 <layer id="2" name="Path" width="4" height="8"><data encoding="csv">
1,1,1,1, 1,1,1,1, 3,3,3,3, 3,3,3,3, 0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0
 </data></layer>
 <objectgroup id="3" name="Things">
  <object id="1" name="Stone" x="32" y="100"><properties><property name="hands" value="1"/></properties><point/></object>
  <object id="2" name="home" type="target" x="32" y="16"><point/></object>
  <object id="3" class="Crew" x="32" y="116"><point/></object>
  <object id="4" name="wall" x="8" y="96" width="16" height="4" rotation="90"/>
  <object id="5" x="52" y="100" width="8" height="8"><ellipse/></object>
  <object id="6" type="oak" x="4" y="4"><point/></object>
  <object id="7" type="zone" x="0" y="32" width="64" height="32"><properties><property name="angle" type="float" value="50"/></properties></object>
 </objectgroup>
</map>"#;

fn folder() -> Folder {
    let files = [("../sets/land.tsx", TILESET), ("self.tx", r#"<template><object template="self.tx"/></template>"#)];
    Folder { files: files.map(|(name, text)| (name.to_owned(), text.into())).into(), ..Folder::default() }
}

#[test]
fn layers_become_heights_and_objects_become_props_and_marks() {
    let level = folder().import(Format::Tiled, format!("\u{feff}{}", MAP.replace('\n', "\r\n")).as_bytes()).unwrap();
    let ground = Ground::new(&level);
    let floor = |x, z| ground.floor(Vec3::new(x, 9.0, z)).map(|floor| (floor.height, floor.material));
    let wanted = [(1.0, Material::Path), (0.25, Material::Path), (0.0, Material::Ice), (0.0, Material::Grass)];
    assert_eq!([2.0, 14.0, 22.0, 30.0].map(|z| floor(2.0, z)), wanted.map(Some));
    assert_eq!(floor(14.0, 22.0), None);
    let prop = |name| &level.props[level.prop_named(name).unwrap()];
    assert_eq!((prop("wall").at, prop("wall").turn), (Vec3::new(1.5, 0.0, 26.0), -90.0));
    assert_eq!((prop("object #5").shape, prop("oak #6").model.as_deref()), (PropShape::Cylinder, Some("oak")));
    assert_eq!(
        (level.stones[0].target.unwrap().at, level.camera.zone[0].angle),
        (Vec3::new(8.0, 1.0, 4.0), Some(50.0))
    );
    assert_won(level);
}

#[test]
fn a_repainted_map_replaces_its_own_blocks_under_the_designers() {
    let mut folder = folder();
    folder.import(Format::Tiled, MAP.as_bytes()).unwrap();
    folder.edit(|text| format!("{text}\n[[ground]]\nfrom = [0, -1, 20]\nto = [1, 0, 21]\nmaterial = 'mud'\n"));
    let level = folder.import(Format::Tiled, MAP.replace("2,1,1,0", "1,0,1,1").as_bytes()).unwrap();
    let ground = Ground::new(&level);
    let materials = [0.5, 2.0, 6.0, 14.0].map(|x| ground.floor(Vec3::new(x, 9.0, 20.5)).map(|floor| floor.material));
    assert_eq!(materials, [Some(Material::Mud), Some(Material::Grass), None, Some(Material::Grass)]);
}

#[test]
fn a_map_that_cannot_be_read_gives_the_cause_and_a_remedy() {
    for (old, new, words) in [
        (r#"encoding="csv""#, r#"encoding="base64" compression="zstd""#, "zstd, which Sarsen cannot read; set"),
        ("../sets/land.tsx", "gone.tsx", "\"gone.tsx\", which is missing; put"),
        ("orthogonal", "isometric", "Orientation to Orthogonal"),
        ("2,1,1,0, ", "", "too few tiles"),
        ("2,1,1,0, ", "2,1,1,0,0, ", "too many tiles"),
        (r#"name="Floor" width="4""#, r#"name="Floor" width="4000000""#, "crop it"),
        ("source=\"../sets/land.tsx\"", "tilecount=\"4000000000\"", "tiles in its tilesets"),
        ("<objectgroup", &"<group>".repeat(100_000), "nested too deeply"),
        (r#"name="wall""#, r#"template="self.tx""#, "none that names itself"),
        (r#"value="4""#, r#"value="0""#, "`tile_size`"),
        (r#"name="hands" value="1""#, r#"name="hands" value="many""#, "`Stone`: "),
        ("</map>", "", "not a valid Tiled map"),
    ] {
        let message = folder().import(Format::Tiled, MAP.replace(old, new).as_bytes()).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn packed_tiles_are_read_but_never_unpacked_past_their_layers_size() {
    let map = |infinite: bool, tiles: usize| {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(&1_u32.to_le_bytes().repeat(tiles), 1);
        let mut text = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, packed);
        if infinite {
            text = format!(r#"<chunk x="-16" y="0" width="16" height="16">{text}</chunk>"#);
        }
        let map = format!(
            r#"<map version="1" orientation="orthogonal" width="16" height="16" tilewidth="8" tileheight="8" infinite="{}">
            <tileset firstgid="1" source="../sets/land.tsx"/>
            <layer name="Floor" width="16" height="16"><data encoding="base64" compression="zlib">
            {text}</data></layer></map>"#,
            u8::from(infinite)
        );
        folder().import(Format::Tiled, map.as_bytes())
    };
    for infinite in [false, true] {
        assert_eq!(map(infinite, 256).unwrap().blocks[0].bounds().size(), Vec3::new(16.0, 3.0, 16.0));
        assert!(map(infinite, 100_000).unwrap_err().contains("too many tiles"));
    }
}
