//! The library's rules, through its public API. `tests/postgres` runs most of these modules on the other store.

mod attention;
mod backing;
mod cache;
mod capture;
mod checks;
mod config;
mod erase;
mod evidence;
mod export;
mod gate;
mod host;
mod import;
mod lifecycle;
mod plain_scan;
mod projects;
mod promises;
mod recall;
mod review;
mod scan;
mod sharing;
mod store;
mod trust;
mod update;
mod verify;
mod world;
