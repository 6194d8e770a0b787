//! The tools that shape the ground: box, ramp, paint, erase and fill.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{Pos2, Stroke};

use super::tools::Tool;
use super::viewport::Viewport;
use super::work::Work;
use crate::edit::terrain::{self, Patch};
use crate::edit::{Kind, Part, Refusal, number};
use crate::ground::{Cell, Ground, Span, cell_of};
use crate::level::{Block, Material};
use crate::math::{self, Vec3};
use crate::ui::look::{CREAM, DANGER, GOLD, INK};

/// Cells of grid that are drawn round the pointer.
const GRID: i32 = 5;
/// The most cells that one move of a brush is followed through.
const LONGEST_SWEEP: f32 = 400.0;

pub struct Shaper {
    pub material: Material,
    /// Metres that a box or a ramp rises.
    pub rise: f32,
    /// Cells across the brush.
    pub brush: i32,
    pub stroke: Option<Sweep>,
}

/// A gesture. It looks at the ground as that was when it began, and keeps to the height at which it began.
pub struct Sweep {
    ground: Arc<Ground>,
    first: Cell,
    height: f32,
    /// What it began on. `None` at sea.
    span: Option<Span>,
    last: Option<Vec3>,
    patches: BTreeMap<Cell, Patch>,
    blocks: Vec<Block>,
}

impl Default for Shaper {
    fn default() -> Self {
        Self { material: Material::Grass, rise: 1.0, brush: 2, stroke: None }
    }
}

impl Shaper {
    pub fn tool(&mut self, tool: Tool, view: &Viewport, work: &mut Work) {
        if let Some(at) = view.pressed {
            self.stroke = self.begin(tool, view, work, at);
        }
        let Some(mut sweep) = self.stroke.take() else { return self.hover(tool, view, work) };
        let reached = view.pointer.and_then(|at| view.ray(at).level_with(sweep.height)).map(|hit| hit.at);
        let is_still = view.pressed.is_some() && view.pointer == view.pressed;
        let to = reached.filter(|_| !is_still).or(sweep.last).unwrap_or(terrain::middle(sweep.first, sweep.height));
        let blocks = self.blocks(tool, &mut sweep, to);
        let layer = work.layers.writable();
        if blocks.as_ref() != Ok(&sweep.blocks) {
            work.edit(|document| {
                let layer = layer?;
                sweep.blocks = blocks?;
                sweep
                    .blocks
                    .iter()
                    .try_for_each(|block| document.build(&Block { layer: layer.clone(), ..block.clone() }).map(drop))
            });
        }
        if let (Tool::Box | Tool::Ramp, [block]) = (tool, &sweep.blocks[..]) {
            let (bounds, size) = (block.bounds(), block.bounds().size());
            let run = block.ramp.map(|side| size.dot(&side.normal()).abs() / (bounds.max.y - block.low.unwrap_or(0.0)));
            let slope = run.map(|run| format!(", 1 in {run:.1}")).unwrap_or_default();
            view.outline(&bounds.into(), (2.0, GOLD));
            view.label(to, 34.0, &format!("{} × {} m, top at {}{slope}", size.x, size.z, number(bounds.max.y)), INK);
        }
        if view.down {
            self.stroke = Some(sweep);
        } else if work.document.is_mid_gesture() {
            let was = sweep.span.map_or(self.material, |span| span.material);
            for block in sweep.blocks.iter().take(6) {
                work.sketch.burst(block.bounds(), if block.material == Material::Air { was } else { block.material });
            }
            let made = Kind::Ground.ids(work.level()).next_back().filter(|_| matches!(tool, Tool::Box | Tool::Ramp));
            work.selection = made.map(Part::from).into_iter().collect();
        }
    }

    fn begin(&self, tool: Tool, view: &Viewport, work: &mut Work, at: Pos2) -> Option<Sweep> {
        work.document.commit();
        let (ray, ground) = (view.ray(at), work.ground().clone());
        let under = work.pick(&ray).map(|(part, _)| part);
        if tool == Tool::Erase
            && let Some(part) = under.clone().filter(|part| !matches!(part.id.kind, Kind::Ground | Kind::Crew))
        {
            work.selection = vec![part];
            super::commands::delete(work);
            return None;
        }
        let on_ground = ray.ground(&ground);
        if on_ground.is_some() && under.is_none() && !matches!(tool, Tool::Box | Tool::Ramp) {
            return work.report(Err(Refusal("That ground is on a locked layer.".to_owned())));
        }
        let (first, height) = cell_under(view, work, at)?;
        let span = on_ground
            .and_then(|hit| ground.column(first).iter().rev().find(|span| span.bottom <= hit.inside().y).copied());
        // From the sea, land is drawn level with the ground that the pointer was last over.
        Some(Sweep { first, height, span, last: None, patches: BTreeMap::new(), blocks: Vec::new(), ground })
    }

    fn blocks(&self, tool: Tool, sweep: &mut Sweep, to: Vec3) -> Result<Vec<Block>, Refusal> {
        let Sweep { ground, first, height, span, .. } = &*sweep;
        let (from, last) = (sweep.last.unwrap_or(terrain::middle(*first, *height)), cell_of(to));
        let material = if tool == Tool::Erase { Material::Air } else { self.material };
        let blocks = match tool {
            Tool::Box => {
                let rise = if span.is_some() || material == Material::Air { self.rise } else { 0.0 };
                vec![terrain::raised(ground, *first, last, *height, rise, material)]
            }
            Tool::Ramp => vec![terrain::ramp(ground, *first, last, *height, self.rise, material)],
            Tool::Fill if sweep.last.is_some() => sweep.blocks.clone(),
            Tool::Fill => {
                let filled = terrain::flood(ground, *first, *height, material);
                sweep.last = Some(to);
                terrain::merged(filled?, material)
            }
            _ => {
                let steps = ((to - from).norm() * 2.0).clamp(1.0, LONGEST_SWEEP) as i32;
                let path = (0..=steps).map(|step| cell_of(math::lerp(from, to, step as f32 / steps as f32)));
                let patch = |cell| match span {
                    Some(span) if tool == Tool::Erase => Patch::erase(ground, cell, span, *height),
                    _ => Patch::paint(ground, cell, *height, material),
                };
                let touched = path.map(|cell| self.footprint(cell)).flat_map(|[a, b]| terrain::cells(a, b));
                let patches: Vec<_> = touched.filter_map(|cell| Some((cell, patch(cell)?))).collect();
                sweep.patches.extend(patches);
                terrain::merged(sweep.patches.clone(), material)
            }
        };
        sweep.last = Some(to);
        Ok(blocks)
    }

    fn footprint(&self, cell: Cell) -> [Cell; 2] {
        [-(self.brush - 1) / 2, self.brush / 2].map(|offset| cell.map(|at| at + offset))
    }

    /// The grid round the pointer, and the cells that a press would start on.
    fn hover(&self, tool: Tool, view: &Viewport, work: &Work) {
        let Some((cell, height)) = view.hover().and_then(|at| cell_under(view, work, at)) else { return };
        let corner = |x: i32, z: i32| Vec3::new(x as f32, height, z as f32);
        for [x, z] in terrain::cells(cell.map(|at| at - GRID), cell.map(|at| at + GRID)) {
            let away = (terrain::middle(cell, height) - corner(x, z)).norm() / GRID as f32;
            let stroke = Stroke::new(1.0, CREAM.gamma_multiply((0.7 * (1.0 - away)).max(0.0)));
            [corner(x + 1, z), corner(x, z + 1)].into_iter().for_each(|next| view.line(corner(x, z), next, stroke));
        }
        let [a, b] = if matches!(tool, Tool::Paint | Tool::Erase) { self.footprint(cell) } else { [cell; 2] };
        let corners = [corner(a[0], a[1]), corner(b[0] + 1, a[1]), corner(b[0] + 1, b[1] + 1), corner(a[0], b[1] + 1)];
        let colour = if tool == Tool::Erase { DANGER } else { GOLD };
        view.patch(&corners, colour.gamma_multiply(0.4), (2.0, colour));
    }
}

/// On a wall, it is the cell behind the wall and the height of its top.
fn cell_under(view: &Viewport, work: &Work, at: Pos2) -> Option<(Cell, f32)> {
    let hit = work.surface(&view.ray(at))?;
    let top = work.ground().floor(hit.inside()).filter(|_| !hit.is_top()).map_or(hit.at.y, |floor| floor.height);
    Some((cell_of(hit.inside()), (top * 100.0).round() / 100.0))
}
