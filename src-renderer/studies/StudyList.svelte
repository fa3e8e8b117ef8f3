<!-- The sidebar’s studies, as list items. -->
