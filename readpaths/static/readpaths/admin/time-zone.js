// Tells the server which time zone to show and read times in. Public pages never get this cookie.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const YEAR_SECONDS = 365 * 24 * 3600;

if (zone) document.cookie = `timezone=${zone}; path=/admin/; max-age=${YEAR_SECONDS}; samesite=lax`;
