//! Distance, safe margin and stone speed, for the seconds either side of the playhead.

use egui::{Align2, Rect, Stroke, Ui, pos2, vec2};

use crate::run::{Playback, Series};
use crate::sim::HZ;
use crate::ui::look::{self, DANGER, INK, SAND, TEAL};

const REACH_TICKS: usize = 8 * HZ as usize;
/// Every this many ticks is plotted.
const STRIDE: usize = 3;

pub fn show(ui: &mut Ui, playback: &Playback, tick: u32) {
    let (samples, now) = (&playback.survey.samples, (tick - playback.recording().first()) as usize);
    let shown = now.saturating_sub(REACH_TICKS).next_multiple_of(STRIDE)..(now + REACH_TICKS).min(samples.len());
    let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / Series::ALL.len() as f32;
    ui.horizontal(|ui| {
        for series in Series::ALL {
            let rect = look::labelled(ui, vec2(width.max(1.0), 72.0), series.name);
            let area = Rect::from_min_max(rect.min + vec2(0.0, 24.0), rect.max - vec2(0.0, 5.0));
            let values: Vec<_> =
                shown.clone().step_by(STRIDE).map(|index| (index, (series.value)(&samples[index]))).collect();
            let (low, high) = series.range(values.iter().map(|&(_, value)| value));
            let y = |value: f32| area.bottom() - area.height() * (value - low) / (high - low);
            let x =
                |index: usize| area.center().x + area.width() * (index as f32 - now as f32) / (2 * REACH_TICKS) as f32;

            let painter = ui.painter_at(rect);
            painter.rect_filled(rect, 8, SAND);
            if low < 0.0 {
                painter.hline(area.x_range(), y(0.0), (1.0, DANGER));
            }
            painter
                .line(values.iter().map(|&(index, value)| pos2(x(index), y(value))).collect(), Stroke::new(2.0, TEAL));
            painter.vline(area.center().x, area.y_range(), (1.5, INK));
            look::write(&painter, rect.left_top() + vec2(8.0, 4.0), Align2::LEFT_TOP, series.name, 14.0, INK);
            if let Some(sample) = samples.get(now) {
                let value = format!("{:.2} {}", (series.value)(sample), series.unit);
                look::write(&painter, rect.right_top() + vec2(-8.0, 4.0), Align2::RIGHT_TOP, value.trim(), 14.0, INK);
            }
        }
    });
}
