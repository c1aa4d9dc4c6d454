//! Writing results, so that no failure and no Ctrl-C leaves half a file or a stray one.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, CWD, Mode, OFlags};

use crate::failure::Failure;

/// The permissions of a new file, before the umask.
#[derive(Clone, Copy)]
pub enum Access {
    Data = 0o666,
    Executable = 0o777,
}

/// Refuses an output that is one of the inputs, by whatever path.
pub fn protect<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
    let identity =
        |path: &Path| fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| (file.dev(), file.ino()));
    let Some(target) = identity(output) else { return Ok(()) };
    match inputs.into_iter().find(|input| identity(input) == Some(target)) {
        Some(input) => Err(Failure::Overwrite(input.to_owned())),
        None => Ok(()),
    }
}

/// Writes a file, or the standard output for none or `-`.
pub fn write(path: Option<&Path>, bytes: &[u8], access: Access) -> Result<(), Failure> {
    match path.filter(|&path| path != "-") {
        Some(path) => write_file(path, bytes, access).map_err(|error| Failure::Write(path.to_owned(), error)),
        None => {
            let mut stdout = io::stdout().lock();
            stdout
                .write_all(bytes)
                .and_then(|()| stdout.flush())
                .map_err(|error| Failure::Write("<stdout>".into(), error))
        }
    }
}

fn write_file(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(existing) if existing.is_file() => replace(path, bytes, access),
        // A link to an open descriptor, such as /dev/stdout, is written through like a device or a pipe.
        Ok(_) if path.is_file() && !path.starts_with("/dev") && !path.starts_with("/proc") => {
            replace(&fs::canonicalize(path)?, bytes, access)
        }
        Ok(_) => fs::write(path, bytes),
        Err(_) => replace(path, bytes, access),
    }
}

/// Writes a file that has no name, and gives it one when it is complete.
fn replace(path: &Path, bytes: &[u8], access: Access) -> io::Result<()> {
    let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    if let Ok(descriptor) = rustix::fs::open(directory, flags, Mode::from_raw_mode(access as u32)) {
        let mut file = File::from(descriptor);
        file.write_all(bytes)?;
        let link = || rustix::fs::linkat(CWD, descriptor_path(&file), CWD, path, AtFlags::SYMLINK_FOLLOW);
        if link().is_ok() || fs::remove_file(path).is_ok() && link().is_ok() {
            return Ok(());
        }
    }
    // Not every file system has nameless files.
    fs::metadata(directory)?;
    let mut file =
        tempfile::Builder::new().permissions(Permissions::from_mode(access as u32)).tempfile_in(directory)?;
    file.as_file_mut().write_all(bytes)?;
    file.persist(path).map(drop).map_err(|failed| failed.error)
}

/// A path to an open file, for one that has no other.
pub fn descriptor_path(file: &File) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

pub fn append(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let file = std::fs::OpenOptions::new().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(bytes)).map_err(|error| Failure::Write(path.to_owned(), error))
}
