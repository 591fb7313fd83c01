//! The library's rules, through its public API.

mod attention;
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
mod store;
mod trust;
mod update;
mod verify;
mod world;
