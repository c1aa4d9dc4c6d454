//! Finds libstdc++'s own headers, in the places where GCC and its distributors put them.

use std::path::{Path, PathBuf};

const TARGET_HEADER: &str = "bits/c++config.h";

/// The folders that g++ would search, of the newest libstdc++ that is installed under `prefix`.
pub(super) fn find_libstdcxx(prefix: &Path) -> Option<Vec<PathBuf>> {
    let beside_compilers = subfolders(&prefix.join("lib/gcc")).filter(|target| is_for_x86_64(target));
    let versions = subfolders(&prefix.join("include/c++")).map(|folder| (version(&folder), folder)).chain(
        beside_compilers.flat_map(|target| subfolders(&target)).map(|it| (version(&it), it.join("include/c++"))),
    );
    let mut versions: Vec<_> = versions.collect();
    versions.sort();
    versions.into_iter().rev().find_map(|(_, common)| {
        let multiarch = prefix.join("include/x86_64-linux-gnu/c++").join(common.file_name()?);
        let nested = std::iter::once_with(|| subfolders(&common)).flatten().filter(|target| is_for_x86_64(target));
        let target = std::iter::once(multiarch).chain(nested).find(|target| target.join(TARGET_HEADER).exists())?;
        Some(vec![common.clone(), target, common.join("backward")])
    })
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

fn is_for_x86_64(target: &Path) -> bool {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("x86_64-") && name.contains("linux")
}

fn version(folder: &Path) -> Vec<u32> {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').map_while(|part| part.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_newest_headers_in_each_distributors_layout() {
        for (common, target) in [
            ("include/c++/12", "include/x86_64-linux-gnu/c++/12"),
            ("include/c++/14.2.1", "include/c++/14.2.1/x86_64-pc-linux-gnu"),
            (
                "lib/gcc/x86_64-conda-linux-gnu/16.2.0/include/c++",
                "lib/gcc/x86_64-conda-linux-gnu/16.2.0/include/c++/x86_64-conda-linux-gnu",
            ),
        ] {
            let root = tempfile::tempdir().unwrap();
            let prefix = root.path();
            assert_eq!(find_libstdcxx(prefix), None);
            std::fs::create_dir_all(prefix.join(common)).unwrap();
            for target in [target, "include/c++/9/x86_64-linux-gnu"] {
                std::fs::create_dir_all(prefix.join(target).join("bits")).unwrap();
                std::fs::write(prefix.join(target).join(TARGET_HEADER), "").unwrap();
            }
            assert_eq!(find_libstdcxx(prefix).unwrap()[..2], [prefix.join(common), prefix.join(target)]);
        }
    }
}
