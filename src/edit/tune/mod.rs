//! Proposes camera handles from recordings.
