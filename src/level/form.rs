//! The geometry of a stone or a prop, which physics, judging and drawing all share.

use super::{Level, Prop, PropShape, Stone, StoneShape, Target};
use crate::math::{self, Mat4, Placement, UP, Vec3};
use crate::model::Model;

/// A shape that fills a box of some size, centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Box,
    /// Round about y. Its diameter is the box's width.
    Cylinder,
    /// Round about x. Its diameter is the box's height.
    Log,
    /// Its diameter is the box's height.
    Ball,
    /// Rises toward -z.
    Wedge,
    Hull,
    Mesh,
}

impl Form {
    pub fn rolls(self) -> bool {
        matches!(self, Self::Ball | Self::Log)
    }
    /// How far it reaches from its centre along a unit vector in its own space. A model counts as its whole box.
    pub fn extent(self, half: Vec3, way: Vec3) -> f32 {
        match self {
            Self::Ball => half.y,
            Self::Cylinder => half.y * way.y.abs() + half.x * way.xz().norm(),
            Self::Log => half.x * way.x.abs() + half.y * way.yz().norm(),
            _ => half.dot(&way.abs()),
        }
    }
}

/// A stone's or a prop's geometry as the level starts.
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a> {
    pub form: Form,
    pub size: Vec3,
    pub model: Option<&'a Model>,
    pub start: Placement,
}

impl Solid<'_> {
    /// Stretches the model's bounds to fill the box. A flat model stays flat.
    pub fn body_from_model(&self) -> Mat4 {
        let Some(bounds) = self.model.map(Model::bounds) else { return Mat4::identity() };
        let stretch = self.size.zip_map(&bounds.size(), |want, own| if own > 0.0 { want / own } else { 1.0 });
        Mat4::new_nonuniform_scaling(&stretch).prepend_translation(&-bounds.centre())
    }

    /// The model's triangles in the body's space.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let fit = self.body_from_model();
        let triangles = self.model.map(Model::triangles).unwrap_or_default();
        triangles.into_iter().map(|corners| corners.map(|p| fit.transform_point(&p.into()).coords)).collect()
    }

    /// Whether all of the model lies in one plane, of any slant.
    pub fn is_flat(&self) -> bool {
        let triangles = self.triangles();
        let normal = |[a, b, c]: &[Vec3; 3]| (b - a).cross(&(c - a));
        let Some(widest) = triangles.iter().max_by(|a, b| normal(a).norm().total_cmp(&normal(b).norm())) else {
            return true;
        };
        let up = normal(widest).try_normalize(1e-9).unwrap_or_default();
        triangles.iter().flatten().all(|corner| (corner - widest[0]).dot(&up).abs() < 1e-3)
    }

    /// The radius of a sphere about its centre that holds it.
    pub fn radius(&self) -> f32 {
        if self.form == Form::Ball { self.size.y / 2.0 } else { self.size.norm() / 2.0 }
    }

    /// Where it is when its underside is at `at`, turned by `turn_deg`.
    pub fn standing(&self, at: Vec3, turn_deg: f32) -> Placement {
        Placement { at: at + UP * self.size.y / 2.0, rotation: math::rotation(UP, turn_deg.to_radians()) }
    }
}

impl Level {
    pub fn stone_solid(&self, stone: &Stone) -> Solid<'_> {
        let form = match stone.shape {
            _ if stone.model.is_some() => Form::Hull,
            StoneShape::Drum => Form::Log,
            StoneShape::Ball => Form::Ball,
            _ => Form::Box,
        };
        let mut solid = self.solid(form, &stone.model, stone.size, stone.shape.usual_size());
        solid.start = solid.standing(stone.at, stone.turn);
        solid
    }

    /// Where a stone belongs.
    pub fn goal(&self, stone: &Stone) -> Option<Placement> {
        stone.target.map(|Target { at, turn }| self.stone_solid(stone).standing(at, turn))
    }

    pub fn prop_solid(&self, prop: &Prop) -> Solid<'_> {
        let mut solid = self.prop_unplaced(prop);
        solid.start = solid.standing(prop.at, prop.turn);
        solid.start.rotation *= math::rotation(Vec3::x(), prop.tilt.to_radians());
        solid
    }

    /// The same at the origin, which is much quicker to work out.
    pub fn prop_unplaced(&self, prop: &Prop) -> Solid<'_> {
        let form = match prop.shape {
            PropShape::Box => Form::Box,
            PropShape::Cylinder => Form::Cylinder,
            PropShape::Log => Form::Log,
            PropShape::Ball => Form::Ball,
            PropShape::Wedge => Form::Wedge,
            PropShape::Hull => Form::Hull,
            PropShape::Mesh => Form::Mesh,
        };
        let mut solid = self.solid(form, &prop.model, prop.size, Vec3::repeat(1.0));
        solid.size *= prop.scale;
        solid
    }

    fn solid(&self, form: Form, model: &Option<String>, size: Option<Vec3>, usual: Vec3) -> Solid<'_> {
        let model = model.as_ref().and_then(|name| self.models.get(name)).map(|model| &**model);
        let size = size.or(model.map(|model| model.bounds().size())).unwrap_or(usual);
        Solid { form, size, model, start: Placement::default() }
    }
}
