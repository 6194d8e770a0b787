//! Finds a graphics device.

use std::sync::{Arc, OnceLock};

use wgpu::{Backends, Instance, InstanceDescriptor};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "no graphics adapter was found ({0}). Install a Vulkan or OpenGL driver: on Debian or Ubuntu, \
         `sudo apt install mesa-vulkan-drivers libvulkan1`, which also works without a graphics card"
    )]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    #[error("the graphics adapter cannot be used ({0}). Update its driver, or try another with WGPU_BACKEND=gl")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    #[error("a picture cannot be {} x {} pixels: each side must be from 1 to {largest}", size[0], size[1])]
    Size { size: [u32; 2], largest: u32 },
    #[error(
        "the graphics device stopped answering ({0}). Try a smaller picture or a lower quality, or update its driver"
    )]
    Lost(String),
}

/// Handles to one device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Why the device can no longer be used.
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// The best device that can draw to `surface`.
    pub async fn new(instance: &Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, Error> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let wanted =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter = instance.request_adapter(&wanted).await?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let needs = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&needs).await?;
        let loss = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (loss.clone(), loss.clone());
        device.set_device_lost_callback(move |reason, cause| {
            _ = on_loss.set(if cause.is_empty() { format!("{reason:?}") } else { cause });
        });
        device.on_uncaptured_error(Arc::new(move |error| match error {
            wgpu::Error::OutOfMemory { .. } => _ = on_error.set("it is out of memory".to_owned()),
            // After a loss every call fails. Before one, an error is a bug in the game.
            error => assert!(on_error.get().is_some(), "{error}"),
        }));
        Ok(Self { adapter, device, queue, loss })
    }

    /// Fails once the device has been reset, unplugged or filled.
    pub fn check(&self) -> Result<(), Error> {
        self.loss.get().map_or(Ok(()), |cause| Err(Error::Lost(cause.clone())))
    }

    /// A device that needs no display, on the backend that `WGPU_BACKEND` names if it is set.
    pub fn headless() -> Result<Self, Error> {
        match Backends::from_env() {
            Some(backends) => Self::headless_on(backends),
            // OpenGL is slow to start, so it is tried only when nothing else is there.
            None => Self::headless_on(Backends::PRIMARY).or_else(|_| Self::headless_on(Backends::GL)),
        }
    }

    pub fn headless_on(backends: Backends) -> Result<Self, Error> {
        let options = InstanceDescriptor { backends, ..InstanceDescriptor::new_without_display_handle_from_env() };
        pollster::block_on(Self::new(&Instance::new(options), None))
    }

    /// The adapter and the backend, for people to read.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// The longest side that a texture can have.
    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Blocks until all submitted work is done.
    pub fn wait(&self) -> Result<(), Error> {
        self.check()?;
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| Error::Lost(cause.to_string()))?;
        self.check()
    }
}
