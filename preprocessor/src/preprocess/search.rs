//! Finding headers. This is the only part of the frontend that touches the file system.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::{FxHashMap, FxHashSet};

use super::choice::Flavor;
use super::encoding::decode;
use super::libstdcxx::find_libstdcxx;
use super::options::Options;
use crate::library::{PORTABLE, Step};
use crate::name::Name;
use crate::source::FileId;

const MAX_FILE_SIZE: u64 = 256 << 20;

/// A header that was read from disk.
#[derive(Clone, Debug)]
pub struct Dependency {
    pub path: PathBuf,
    pub is_system: bool,
}

/// Reads a source file or a stream to its end, unless it is larger than any source should be.
pub fn read_source(source: impl Read, expected_size: u64) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("the file is larger than {} MB", MAX_FILE_SIZE >> 20));
    if expected_size > MAX_FILE_SIZE {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected_size as usize + 1);
    source.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_SIZE { Err(too_large()) } else { Ok(bytes) }
}

/// What an `#include` asks for.
pub(super) struct Request {
    pub name: String,
    pub is_quoted: bool,
    pub start: Start,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    First,
    /// `#include_next`: after the directory of the including header.
    Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct HeaderId(u32);
entity_impl!(HeaderId);

pub(super) struct Header {
    /// For an embedded header, its name in angle brackets.
    pub path: PathBuf,
    pub contents: Contents,
    pub is_system: bool,
    pub guard: Option<Name>,
    /// What including it does, if it is of the lean library.
    pub steps: Option<&'static [Step]>,
    /// The device and inode, which tell that two paths lead to one file. An embedded header has none.
    inode: Option<Inode>,
    /// The index of the directory in which it was found.
    directory: Option<usize>,
}

pub(super) enum Contents {
    /// Found, but not yet included.
    Bytes(Cow<'static, [u8]>),
    Source(FileId),
}

enum Directory<'a> {
    /// With the system's headers, only the portable parts are found there.
    Lean,
    Embedded,
    /// The embedded headers that wrap libstdc++'s, to add what an older release lacks of C++20 and C++23.
    Additions,
    Disk {
        path: Cow<'a, Path>,
        is_system: bool,
    },
}

pub(super) struct Headers<'a> {
    options: &'a Options,
    directories: Vec<Directory<'a>>,
    pub flavor: Flavor,
    /// The place of the lean library among the directories, and those of its headers that have been found.
    lean_directory: usize,
    lean: Vec<Option<HeaderId>>,
    /// The directories of the system's libstdc++, which most units never look for.
    system_library: OnceCell<Vec<PathBuf>>,
    pub all: PrimaryMap<HeaderId, Header>,
    pub dependencies: Vec<Dependency>,
    /// Every path that was tried, so that none costs a second system call.
    tried: FxHashMap<Box<[u8]>, Option<HeaderId>>,
    /// The headers that said `#pragma once`.
    once: FxHashSet<Result<Inode, HeaderId>>,
    pub main_directory: PathBuf,
}

impl<'a> Headers<'a> {
    pub fn new(options: &'a Options, flavor: Flavor) -> Self {
        let disk = |is_system| move |path: &'a PathBuf| Directory::Disk { path: path.into(), is_system };
        // As in g++, naming a system directory again does not move it up.
        let is_not_standard = |path: &&PathBuf| !options.standard_directories.contains(path);
        let is_not_system = |path: &&PathBuf| is_not_standard(path) && !options.system_directories.contains(path);
        let mut directories: Vec<_> = options.quote_directories.iter().map(disk(false)).collect();
        directories.extend(options.include_directories.iter().filter(is_not_system).map(disk(false)));
        directories.extend(options.system_directories.iter().filter(is_not_standard).map(disk(true)));
        let (lean_directory, system_library) = (directories.len(), OnceCell::new());
        directories.push(Directory::Lean);
        if flavor == Flavor::System {
            directories.push(Directory::Additions);
            let paths = system_library.get_or_init(|| find_libstdcxx(&options.toolchain).unwrap_or_default());
            directories.extend(paths.iter().map(|path| Directory::Disk { path: path.clone().into(), is_system: true }));
        }
        directories.push(Directory::Embedded);
        directories.extend(options.standard_directories.iter().map(disk(true)));
        Headers {
            options,
            directories,
            flavor,
            lean_directory,
            lean: vec![None; options.library.map_or(0, |library| library.headers.len())],
            system_library,
            all: PrimaryMap::new(),
            dependencies: Vec::new(),
            tried: FxHashMap::default(),
            once: FxHashSet::default(),
            main_directory: PathBuf::new(),
        }
    }

    /// Finds what `includer`, or else the main file, asks for [cpp.include].
    pub fn find(&mut self, request: &Request, includer: Option<HeaderId>) -> io::Result<Option<HeaderId>> {
        if request.name.starts_with('/') {
            return self.open(PathBuf::from(&request.name), false, None);
        }
        let includer = includer.map(|id| &self.all[id]);
        let next = includer.and_then(|header| header.directory).filter(|_| request.start == Start::Next);
        let mut first = if request.is_quoted { 0 } else { self.options.quote_directories.len() };
        if let Some(directory) = next {
            first = directory + 1;
        } else if request.is_quoted {
            let found = match includer {
                Some(Header { inode: None, directory, .. }) => self.find_embedded(&request.name, *directory),
                Some(&Header { ref path, is_system, .. }) => {
                    self.open(path.parent().unwrap_or(path).join(&request.name), is_system, None)?
                }
                None => self.open(self.main_directory.join(&request.name), false, None)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        for index in first..self.directories.len() {
            let found = match self.directories[index] {
                Directory::Lean if self.flavor == Flavor::System && !request.name.starts_with(PORTABLE) => None,
                Directory::Lean => {
                    self.options.library.and_then(|it| it.find(&request.name)).and_then(|header| self.lean(header))
                }
                Directory::Embedded => self.find_embedded(&request.name, Some(index)),
                Directory::Additions => self.find_embedded(&format!("additions/{}", request.name), Some(index)),
                Directory::Disk { ref path, is_system } => {
                    self.open(path.join(&request.name), is_system, Some(index))?
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// A header of the lean library, by its number there.
    pub fn lean(&mut self, number: usize) -> Option<HeaderId> {
        let header = &self.options.library?.headers[number];
        Some(*self.lean[number].get_or_insert_with(|| {
            self.all.push(Header {
                path: ["<", header.name, ">"].concat().into(),
                contents: Contents::Bytes(header.text.into()),
                is_system: true,
                guard: None,
                steps: Some(header.steps_under(self.options.standard)),
                inode: None,
                directory: Some(self.lean_directory),
            })
        }))
    }

    fn system_library(&self) -> &[PathBuf] {
        self.system_library.get_or_init(|| find_libstdcxx(&self.options.toolchain).unwrap_or_default())
    }

    pub fn has_system_library(&self) -> bool {
        !self.system_library().is_empty()
    }

    /// Whether a header that was not found would be, if the unit had the system's library.
    pub fn is_only_the_systems(&self, name: &str) -> bool {
        self.flavor == Flavor::Lean && self.system_library().iter().any(|directory| directory.join(name).is_file())
    }

    pub fn find_embedded(&mut self, name: &str, directory: Option<usize>) -> Option<HeaderId> {
        let bytes = (self.options.embedded)(name)?;
        let path = format!("<{name}>");
        *self.tried.entry(path.as_bytes().into()).or_insert_with(|| {
            let contents = Contents::Bytes(bytes.into());
            let header = Header {
                path: path.into(),
                contents,
                is_system: true,
                guard: None,
                steps: None,
                inode: None,
                directory,
            };
            Some(self.all.push(header))
        })
    }

    pub fn open(&mut self, path: PathBuf, is_system: bool, directory: Option<usize>) -> io::Result<Option<HeaderId>> {
        if let Some(&known) = self.tried.get(path.as_os_str().as_encoded_bytes()) {
            return Ok(known);
        }
        let key = path.as_os_str().as_encoded_bytes().into();
        let found = read_header(&path)?.map(|(bytes, inode)| {
            self.dependencies.push(Dependency { path: path.clone(), is_system });
            let contents = Contents::Bytes(decode(bytes, self.options.charset.filter(|_| !is_system)).into());
            self.all.push(Header { path, contents, is_system, guard: None, steps: None, inode: Some(inode), directory })
        });
        self.tried.insert(key, found);
        Ok(found)
    }

    pub fn mark_once(&mut self, id: HeaderId) {
        self.once.insert(self.all[id].inode.ok_or(id));
    }

    pub fn is_once(&self, id: HeaderId) -> bool {
        self.once.contains(&self.all[id].inode.ok_or(id))
    }
}

type Inode = (u64, u64);

fn read_header(path: &Path) -> io::Result<Option<(Vec<u8>, Inode)>> {
    let file = match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        opened => opened?,
    };
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        return Ok(None);
    }
    // A regular file's size is known, which saves the read that would find its end.
    let length = if metadata.is_file() && metadata.len() > 0 { metadata.len() } else { u64::MAX };
    Ok(Some((read_source(file.take(length), metadata.len())?, (metadata.dev(), metadata.ino()))))
}
