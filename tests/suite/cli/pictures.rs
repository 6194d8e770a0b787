//! `render` and `report`.

use std::io::Cursor;
use std::process::Command;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbImage};
use sarsen::replay::{Note, Recording};

use super::Desk;
use crate::replay::{YARD, course, played, romp, solve};

fn picture(desk: &Desk, words: &str) -> RgbImage {
    desk.run(&format!("render {words} -o out.png")).assert(0, "");
    image::open(desk.path("out.png")).unwrap().into_rgb8()
}

/// The share of pixels that differ much.
fn difference(a: &RgbImage, b: &RgbImage) -> f32 {
    let far = a.pixels().zip(b.pixels()).filter(|(a, b)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 24));
    far.count() as f32 / a.pixels().len() as f32
}

#[test]
fn a_picture_shows_the_tick_that_was_asked_for() {
    let desk = Desk::solved();
    let [level, start, later, overlaid] =
        ["yard.toml", "run.sarsen --tick 0", "run.sarsen --tick 200", "run.sarsen --overlay"]
            .map(|subject| picture(&desk, &format!("{subject} --size 320x180")));
    assert_eq!(level.dimensions(), (320, 180));
    assert!(
        difference(&level, &start) < 0.001 && difference(&start, &later) > 0.02 && difference(&start, &overlaid) > 0.02
    );
    desk.run("render run.sarsen --tick 99999 -o out.png").assert(2, "use 0 to");
    desk.run("render run.sarsen --size 0x10 -o out.png").assert(2, "from 1 to");
}

#[test]
fn a_contact_sheet_has_a_different_moment_in_each_cell() {
    let sheet = picture(&Desk::solved(), "run.sarsen --sheet 2x1 --to 200 --size 652x188");
    let [first, last] = [4, 328].map(|x| image::imageops::crop_imm(&sheet, x, 40, 320, 140).to_image());
    assert!(sheet.dimensions() == (652, 188) && difference(&first, &last) > 0.02);
}

#[test]
fn clips_last_as_long_as_their_range() {
    let desk = Desk::solved();
    desk.run("render run.sarsen --from 60 --to 90 --size 96x54 -o clip.gif").assert(0, "");
    let frames = GifDecoder::new(Cursor::new(desk.read("clip.gif"))).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].delay().numer_denom_ms()), (11, (50, 1)));
    assert!(frames[0].buffer() != frames[10].buffer());

    desk.run("render run.sarsen --from 60 --to 90 --size 97x55 --output=-a:b.mp4").assert(0, "");
    let probe = ["-v", "error", "-show_entries", "stream=width,height,nb_frames", "-of", "csv=p=0"];
    assert_eq!(Command::new("ffprobe").args(probe).arg(desk.path("-a:b.mp4")).output().unwrap().stdout, b"98,56,16\n");
}

#[test]
fn a_report_stands_alone_and_keeps_names_and_notes_as_text() {
    let desk = Desk::new();
    let won = Recording::open(solve(played(&course(&YARD.replace("Yard", "<script>Yard")), 1)).finish()).unwrap();
    desk.write("runs/it's <i>.sarsen", won.with_notes(&[Note { tick: 9, text: "<img src=x>".into() }]));
    desk.write("runs/romp.sarsen", romp(1, 900).0.finish());
    desk.write("runs/junk.sarsen", "junk");
    desk.run("report runs -o page.html").assert(2, "junk.sarsen");

    let page = String::from_utf8(desk.read("page.html")).unwrap();
    for wanted in [
        "&lt;script&gt;Yard",
        "&lt;img src=x&gt;",
        r"sarsen replay 'runs/it'\''s &lt;i&gt;.sarsen' --tick 9",
        "junk.sarsen",
        "Fall at ",
        "2 runs",
    ] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(["<script", "<i>", "<img src=x", "http:", "https:"].iter().all(|unwanted| !page.contains(unwanted)));
    assert!(page.matches("<img src=\"data:image/jpeg").count() >= 2);
}
