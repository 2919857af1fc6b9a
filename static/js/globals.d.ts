// What the scripts in base.html define.

declare function gettext(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(sentence: string, values: object, named: true): string;
