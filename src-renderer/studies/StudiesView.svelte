<p>Studies</p>
