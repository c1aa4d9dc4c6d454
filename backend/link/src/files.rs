//! The file system that libwild sees: objects in memory laid over the real files, and an output that stays in memory.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use libwild::error::Result;
use libwild::{FileSystem, FileType, InputFileData, OsFileSystem, OutputFileData, OutputOptions};

/// No real directory has this name.
const MEMORY_DIRECTORY: &str = "/dev/null/";

type OutputSlot = Arc<Mutex<Option<Vec<u8>>>>;

#[derive(Default)]
pub(crate) struct Files {
    in_memory: Vec<MemoryFile>,
    output: OutputSlot,
    /// What `--write-layout` wrote.
    layout: OutputSlot,
}

#[derive(Clone)]
struct MemoryFile {
    path: String,
    name: String,
    bytes: Arc<Vec<u8>>,
}

impl Files {
    /// Returns the path under which the linker can open the file.
    pub(crate) fn add(&mut self, name: String, bytes: Vec<u8>) -> String {
        let path = format!("{MEMORY_DIRECTORY}{}.o", self.in_memory.len());
        self.in_memory.push(MemoryFile { path: path.clone(), name, bytes: Arc::new(bytes) });
        path
    }

    pub(crate) fn for_another_link(&self) -> Self {
        Self { in_memory: self.in_memory.clone(), ..Self::default() }
    }

    /// The same files with other bytes, given in the order of [`Files::contents`].
    pub(crate) fn with_contents(&self, contents: Vec<Vec<u8>>) -> Self {
        let mut files = self.for_another_link();
        files.in_memory.iter_mut().zip(contents).for_each(|(file, bytes)| file.bytes = Arc::new(bytes));
        files
    }

    pub(crate) fn contents(&self) -> impl Iterator<Item = &[u8]> {
        self.in_memory.iter().map(|file| file.bytes.as_slice())
    }

    /// Replaces the paths that [`Files::add`] made up in one of the linker's messages.
    pub(crate) fn name_as_user_did(&self, message: &str) -> String {
        self.in_memory.iter().fold(message.to_owned(), |message, file| message.replace(&file.path, &file.name))
    }

    pub(crate) fn take_output(&self) -> Option<Vec<u8>> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(crate) fn take_layout(&self) -> Option<Vec<u8>> {
        self.layout.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    fn find(&self, path: &Path) -> Option<&MemoryFile> {
        let number = path.to_str()?.strip_prefix(MEMORY_DIRECTORY)?.strip_suffix(".o")?;
        self.in_memory.get(number.parse::<usize>().ok()?)
    }
}

#[derive(Debug)]
pub(crate) enum InputFile {
    InMemory(Arc<Vec<u8>>),
    Mapped(<OsFileSystem as FileSystem>::Input),
}

impl InputFileData for InputFile {
    fn bytes(&self) -> &[u8] {
        match self {
            InputFile::InMemory(bytes) => bytes,
            InputFile::Mapped(file) => file.bytes(),
        }
    }
}

pub(crate) struct OutputFile {
    bytes: Vec<u8>,
    slot: OutputSlot,
}

impl OutputFileData for OutputFile {
    fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    fn finish(self) -> Result {
        *self.slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(self.bytes);
        Ok(())
    }
}

impl FileSystem for Files {
    type Input = InputFile;
    type Output = OutputFile;

    fn open_input(&self, path: &Path, prepopulate: bool) -> Result<(InputFile, Option<Arc<File>>)> {
        match self.find(path) {
            Some(file) => Ok((InputFile::InMemory(Arc::clone(&file.bytes)), None)),
            None => OsFileSystem.open_input(path, prepopulate).map(|(data, file)| (InputFile::Mapped(data), file)),
        }
    }

    fn file_type(&self, path: &Path) -> Result<FileType> {
        self.find(path).map_or_else(|| OsFileSystem.file_type(path), |_| Ok(FileType::File))
    }

    fn canonicalize(&self, path: &Path) -> Result<PathBuf> {
        self.find(path).map_or_else(|| OsFileSystem.canonicalize(path), |_| Ok(path.to_owned()))
    }

    // The linker removes or renames only the previous output, which must survive a failed link.
    fn remove_file(&self, _: &Path) -> Result {
        Ok(())
    }

    fn rename_file(&self, _: &Path, _: &Path) -> Result {
        Ok(())
    }

    fn create_output(&self, _: Arc<Path>, options: OutputOptions) -> Result<OutputFile> {
        Ok(OutputFile { bytes: vec![0; usize::try_from(options.size)?], slot: Arc::clone(&self.output) })
    }

    fn write_auxiliary(&self, path: &Path, bytes: &[u8]) -> Result {
        if path.extension().is_some_and(|extension| extension == "layout") {
            *self.layout.lock().unwrap_or_else(PoisonError::into_inner) = Some(bytes.to_vec());
            return Ok(());
        }
        OsFileSystem.write_auxiliary(path, bytes)
    }
}
