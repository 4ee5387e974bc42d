<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language|language_tag }}">
  <id>{{ id }}</id>
  <title xml:lang="{{ title.language|language_tag }}">{{ title }}</title>
  <link rel="self" type="application/atom+xml" href="{{ url }}feed.xml"/>
  <link rel="alternate" type="text/html" href="{{ url }}"/>
  <author><name>{{ author }}</name></author>
  <updated>{{ updated|utc }}</updated>{% for entry in entries %}
  <entry>
    <id>{{ entry.id }}</id>
    <title xml:lang="{{ entry.title.language|language_tag }}">{{ entry.title }}</title>
    <link rel="alternate" href="{{ entry.url }}"/>{% if entry.author %}
    <author><name>{{ entry.author.name }}</name></author>{% endif %}{% if entry.optional %}
    <category term="optional" label="{{ _('Optional') }}"/>{% endif %}
    <published>{{ entry.published|utc }}</published>
    <updated>{{ entry.updated|utc }}</updated>{% if entry.summary %}
    <summary xml:lang="{{ entry.summary.language|language_tag }}">{{ entry.summary|words }}</summary>{% endif %}
  </entry>{% endfor %}
</feed>
