"""What `readpaths help` prints. Django's own list would bury these among fifty others."""

USAGE = """\
Usage: readpaths COMMAND [OPTIONS]

Running the site
  serve                 Set it up if need be, serve it and run its jobs
  worker                Run only the jobs
  migrate               Only set up or upgrade the database
  check --deploy        Look for unsafe settings
  backup                Write the whole site into one file
  restore               Make this site the one in a backup
  build_static          Write the live site as files for a static host

Content
  import_path           Create or update a path from a file
  import_articles       Create or update articles from files, a feed or a blog
  export_path           Write a path as JSON, zip, CSV, Markdown or EPUB
  export_articles       Write every article as Markdown
  check_links           Find links that are gone or have moved
  rebuild_search        Build the search index anew

Translation
  export_translations   Write a PO or XLIFF file for a translator
  import_translations   Read one back
  machine_translate     Have a translation service draft what is missing
  export_interface      Write the interface's strings as a PO file

Users
  createsuperuser       Add an administrator
  changepassword        Set a user's password
  unlock_login          End a user's lock-out
  clear_two_factor      Turn off a user's two-factor sign-in
  create_token          Print a new API token

"readpaths COMMAND --help" gives its options, and "readpaths --version" the release.
Settings come from READPATHS_ variables or a .env file. "readpaths help --commands"
also lists Django's commands, which go round the site's rules and its history."""
