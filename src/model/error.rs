//! Why a model cannot be used, and what to do about it.

/// Reads as the cause, then the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this is not a valid glTF 2.0 file ({0}); export it again as .glb or .gltf")]
    Invalid(String),
    #[error("the model needs the extension {name}, which Sarsen cannot read; {remedy}")]
    Extension { name: String, remedy: &'static str },
    #[error("the model needs the file {0:?}, which is missing; put it beside the model, or export one .glb file")]
    Missing(String),
    #[error("the model names {0:?}, which is outside its folder; move that file beside it, or export one .glb file")]
    Outside(String),
    #[error("the model has no triangles; export a scene that holds a mesh with faces, not only points or lines")]
    Empty,
    #[error("the model has more than {limit} {what}; simplify it, or split it into several models")]
    TooLarge { what: &'static str, limit: usize },
    #[error("picture {index} of the model cannot be read ({cause}); save it as a PNG or JPEG of at most 4096 x 4096")]
    Picture { index: usize, cause: String },
}

impl Error {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }

    /// Refuses a `count` of `what` that is past `limit`.
    pub(super) fn at_most(count: usize, limit: usize, what: &'static str) -> Result<(), Self> {
        if count > limit { Err(Self::TooLarge { what, limit }) } else { Ok(()) }
    }
}
