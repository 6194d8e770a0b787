//! Triangles ready to draw, and a builder that gathers them.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use image::RgbaImage;

use super::Colour;
use crate::math::{Bounds, Mat4, UP, Vec3};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub at: [f32; 3],
    /// The unit normal, times 127.
    pub normal: [i8; 3],
    /// 127 where the surface takes the tint that it is drawn with, 0 where it keeps its own colour.
    pub paint: i8,
    pub colour: Colour,
    pub uv: [f32; 2],
}

impl Vertex {
    /// A vertex that takes the tint. `normal` may be of any length.
    pub fn new(at: Vec3, normal: Vec3, colour: Colour) -> Self {
        let normal = normal.try_normalize(0.0).unwrap_or(UP).map(|n| (n * 127.0).round() as i8).into();
        Self { at: at.into(), normal, paint: i8::MAX, colour, uv: [0.0; 2] }
    }
}

/// What a texture does past its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    Repeat,
    Mirror,
    Clamp,
}

/// A picture that multiplies a mesh's colour.
#[derive(Clone, Debug)]
pub struct Texture {
    pub picture: Arc<RgbaImage>,
    /// Across, then down.
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Debug)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, anticlockwise from the front.
    pub indices: Vec<u32>,
    /// How many of the indices, from the first, are worth drawing at low quality.
    pub essential: usize,
    pub bounds: Bounds,
    /// Wherever it is less than half opaque, the mesh has a hole.
    pub texture: Option<Texture>,
    pub two_sided: bool,
}

impl Mesh {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices.chunks_exact(3).map(|corners| [0, 1, 2].map(|i| self.vertices[corners[i] as usize].at.into()))
    }
}

/// Gathers faces and shapes into one [`Mesh`].
#[derive(Clone, Debug, Default)]
pub struct Builder {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Builder {
    /// A convex polygon, anticlockwise from the front.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) -> &mut Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        for next in first + 2..self.vertices.len() as u32 {
            self.indices.extend([first, next - 1, next]);
        }
        self
    }

    /// A flat convex polygon with a colour at each corner.
    pub fn graded(&mut self, corners: &[(Vec3, Colour)]) -> &mut Self {
        let origin = corners[0].0;
        let normal = corners.windows(2).map(|pair| (pair[0].0 - origin).cross(&(pair[1].0 - origin))).sum();
        self.polygon(corners.iter().map(|&(at, colour)| Vertex::new(at, normal, colour)))
    }

    /// A flat convex polygon of one colour.
    pub fn face<const N: usize>(&mut self, corners: [Vec3; N], colour: Colour) -> &mut Self {
        self.graded(&corners.map(|at| (at, colour)))
    }

    /// Adds a moved copy of `mesh`, with `tint` on the surfaces that take one. A mirrored copy stays right side out.
    pub fn append(&mut self, mesh: &Mesh, transform: &Mat4, tint: Colour) -> &mut Self {
        let axes = [0, 1, 2].map(|i| transform.fixed_view::<3, 1>(0, i).into_owned());
        let normals = [axes[1].cross(&axes[2]), axes[2].cross(&axes[0]), axes[0].cross(&axes[1])];
        let handedness = normals[0].dot(&axes[0]).signum();
        let origin: Vec3 = transform.fixed_view::<3, 1>(0, 3).into_owned();
        let first = self.vertices.len() as u32;
        self.vertices.extend(mesh.vertices.iter().map(|vertex| {
            let at = origin + (0..3).map(|i| axes[i] * vertex.at[i]).sum::<Vec3>();
            let normal = (0..3).map(|i| normals[i] * f32::from(vertex.normal[i])).sum::<Vec3>() * handedness;
            let colour = if vertex.paint > 0 { vertex.colour.times(tint) } else { vertex.colour };
            Vertex { paint: vertex.paint, uv: vertex.uv, ..Vertex::new(at, normal, colour) }
        }));
        let order = if handedness < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        self.indices.extend(mesh.indices.chunks_exact(3).flat_map(|corners| order.map(|i| first + corners[i])));
        self
    }

    /// Takes all that has been gathered.
    pub fn finish(&mut self) -> Mesh {
        let Self { vertices, indices } = std::mem::take(self);
        let bounds = Bounds::around(indices.iter().map(|&i| vertices[i as usize].at.into()));
        Mesh { vertices, essential: indices.len(), indices, bounds, texture: None, two_sided: false }
    }

    /// Adds `garnish`, which low quality leaves out, and takes it all.
    pub fn garnished(mut self, garnish: Self) -> Arc<Mesh> {
        let (essential, first) = (self.indices.len(), self.vertices.len() as u32);
        self.indices.extend(garnish.indices.iter().map(|index| first + index));
        self.vertices.extend(garnish.vertices);
        Arc::new(Mesh { essential, ..self.weld().finish() })
    }

    /// Makes equal vertices one, so that each is lit once.
    pub fn weld(&mut self) -> &mut Self {
        let loose = std::mem::take(&mut self.vertices);
        let mut known = HashMap::with_capacity_and_hasher(loose.len(), foldhash::fast::FixedState::default());
        for index in &mut self.indices {
            let vertex = &loose[*index as usize];
            *index = *known.entry(bytemuck::bytes_of(vertex)).or_insert_with(|| {
                self.vertices.push(*vertex);
                self.vertices.len() as u32 - 1
            });
        }
        self
    }

    /// [`finish`](Self::finish), in the form that a scene holds.
    pub fn share(&mut self) -> Arc<Mesh> {
        Arc::new(self.finish())
    }
}
