//! Pictures into files: PNG, a contact sheet, GIF, and MP4 through ffmpeg.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, ImageFormat, Rgba, RgbaImage, imageops};

use crate::store::{self, Draft};

/// Pixels between a sheet's pictures.
pub const SHEET_GAP: u32 = 4;
const SHEET_GROUND: Rgba<u8> = Rgba([0x2e, 0x28, 0x48, 0xff]);
/// The palette of each frame is chosen from one pixel in this many.
const GIF_SAMPLING: i32 = 20;

pub fn encode(picture: RgbaImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    DynamicImage::from(picture).into_rgb8().write_to(&mut bytes, format)?;
    Ok(bytes.into_inner())
}

/// Lays pictures out in rows, in the middle of a sheet of `size`.
pub fn sheet(size: [u32; 2], grid: [u32; 2], pictures: impl Iterator<Item = Result<RgbaImage>>) -> Result<RgbaImage> {
    let mut sheet = RgbaImage::from_pixel(size[0], size[1], SHEET_GROUND);
    for (index, picture) in (0..).zip(pictures) {
        let picture = picture?;
        let (cell, step) =
            ([index % grid[0], index / grid[0]], [picture.width() + SHEET_GAP, picture.height() + SHEET_GAP]);
        let [x, y] =
            [0, 1].map(|axis| (size[axis] + SHEET_GAP - grid[axis] * step[axis]) / 2 + cell[axis] * step[axis]);
        imageops::replace(&mut sheet, &picture, x.into(), y.into());
    }
    Ok(sheet)
}

pub fn gif(path: &Path, fps: u32, pictures: impl Iterator<Item = Result<RgbaImage>>) -> Result<()> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, GIF_SAMPLING);
    encoder.set_repeat(Repeat::Infinite)?;
    for (index, picture) in (0..).zip(pictures) {
        // GIF counts hundredths of a second, so delays vary to keep the whole on time.
        let hundredths = (index + 1) * 100 / fps - index * 100 / fps;
        encoder.encode_frame(Frame::from_parts(picture?, 0, 0, Delay::from_numer_denom_ms(hundredths * 10, 1)))?;
    }
    drop(encoder);
    Ok(store::save(path, &bytes)?)
}

pub fn mp4(
    path: &Path,
    [width, height]: [u32; 2],
    fps: u32,
    mut pictures: impl Iterator<Item = Result<RgbaImage>>,
) -> Result<()> {
    let draft = Draft::beside(path)?;
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-v", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &format!("{width}x{height}"), "-framerate", &fps.to_string(), "-i", "-"])
        // Players expect this pixel format, and it needs even sides.
        .args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-movflags", "+faststart", "-f", "mp4"])
        // Absolute, so that ffmpeg takes it for neither an option nor an address.
        .arg(std::path::absolute(draft.path())?)
        .stdin(Stdio::piped())
        .spawn()
        .context("an MP4 needs ffmpeg; install it (`sudo apt install ffmpeg`), or write a .gif")?;
    let mut pipe = ffmpeg.stdin.take().expect("its input is piped");
    let sent = pictures.try_for_each(|picture| anyhow::Ok(pipe.write_all(&picture?)?));
    drop(pipe);
    ensure!(ffmpeg.wait()?.success(), "ffmpeg could not write {}", path.display());
    sent?;
    Ok(draft.keep()?)
}
